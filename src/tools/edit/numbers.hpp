#pragma once

#include "tools/edit/key_path.hpp"

// The one reader of numbers as people write them: in a table's cells, in the editor's fields, and for `set`.

namespace spawnwell::edit {

// What is known of how a file writes its numbers. It decides whether 1,000 and 1.000 are one or a thousand.
struct NumberStyle {
    // Notes what one cell shows: 0.5 and 1,234,567 show a decimal point, and 0,5 a decimal comma.
    void learn_from(std::string_view text);

    // False where commas separate the cells.
    bool allows_decimal_comma = true;
    bool shows_point = false;
    bool shows_comma = false;
};

// What a key's numbers are. A time cannot be 120%, and a count can be neither that nor 1:30.
enum class Measure : std::uint8_t { anything, time, count };

bool holds_numbers(const Shape& shape);
Measure measure_of(const Shape& shape);

struct TypedNumber {
    std::optional<double> value = {};
    // Whether it is a percentage or a time on the clock, to which a column's unit does not apply.
    bool has_unit = false;
    // Why a text that a person would take for a number is refused, and what to do. Empty for any other text.
    std::string doubt = {};
    std::string fix = {};
};

// Reads 12, -0.5, 1e3, 12,500 and 12 500, a decimal comma, 120%, and 1:30 or 1:00:00 as seconds.
TypedNumber read_number(std::string_view text, NumberStyle style = {}, Measure measure = Measure::anything);

struct TypedValue {
    // Empty if the text is no number and no range.
    std::string json = {};
    std::string doubt = {};
    std::string fix = {};
};

// Reads a number, or a range such as 2..5. Numbers with no unit of their own are divided by `divisor`.
TypedValue read_value(std::string_view text, NumberStyle style, Measure measure, double divisor = 1);

// With the 15 digits that a spreadsheet has, so that 0.1 + 0.2 is 0.3.
std::string rounded_text(double number);

// Whether it is like 1.000 or 12,500.
bool may_have_thousands(std::string_view text);

// Without the spaces round it, such as the no-break and ideographic ones that come with pasted text.
std::string_view trimmed(std::string_view text);

} // namespace spawnwell::edit
