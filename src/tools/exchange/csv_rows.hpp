#pragma once

#include "tools/exchange/sheet.hpp"

#include <functional>

namespace spawnwell::exchange {

// Gives each row that has something in it to `take`, until that is false. Quotes are those of RFC 4180, but a cell
// that only starts with one is plain text, which is how a spreadsheet puts it on the clipboard.
void read_csv_rows(std::string_view text, char separator, const std::function<bool(Row&)>& take);

} // namespace spawnwell::exchange
