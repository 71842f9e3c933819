#pragma once

#include "tools/exchange/headings.hpp"

// Finds the table in a sheet: its header, and the rows below that are data.

namespace spawnwell::exchange {

inline constexpr std::size_t most_parts = 5000;

struct Table {
    // It has a cell with no text for a column that has data and no heading. Empty after a fault.
    Row header;
    std::vector<Row> rows;
    edit::NumberStyle style;

    // A workbook's number is never in doubt.
    [[nodiscard]] edit::NumberStyle style_of(const Cell& cell) const {
        return cell.kind == Cell::Kind::number ? edit::NumberStyle{false, true, false} : style;
    }
    [[nodiscard]] std::optional<double> number_in(const Cell& cell) const {
        return edit::read_number(cell.text, style_of(cell)).value;
    }
    // A wave's number, if the cell is a whole one.
    [[nodiscard]] std::optional<double> whole_number_in(const Cell& cell) const;
};

Table table_in_rows(std::vector<Row> rows, const Headings& headings, Faults& faults);
// Takes the separator that gives the best header.
Table table_in_text(std::string_view text, const Headings& headings, Faults& faults);

// Whether pasted text starts a table of waves with its own header.
bool has_header(std::string_view text);

// The table's parts by the values in these columns, such as a part for each stage. An empty cell is the one above.
std::map<std::vector<std::string>, Table> split_table(Table table, const Mapping& where, Faults& faults);

} // namespace spawnwell::exchange
