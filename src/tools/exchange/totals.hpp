#pragma once

#include "tools/exchange/table.hpp"

namespace spawnwell::exchange {

// Passes over a last row of totals. Any other row that is labelled as totals is an error.
void drop_totals(Table& table, const Headings& headings, Faults& faults);

// Whether a label is a word such as "Total" or "Average".
bool is_word_for_totals(std::string_view label);

} // namespace spawnwell::exchange
