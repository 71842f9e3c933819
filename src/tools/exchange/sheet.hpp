#pragma once

#include "spawnwell/chapter/diagnostic.hpp"
#include "tools/edit/numbers.hpp"

#include <vector>

// A table as a spreadsheet shows it, with no meaning yet.

namespace spawnwell::exchange {

using edit::trimmed;

// Of rows, columns and cells that have something in them.
inline constexpr std::size_t most_rows = 200'000;
inline constexpr std::size_t most_columns = 1000;
inline constexpr std::size_t most_cells = 4'000'000;

// Both count from 1.
struct CellPlace {
    std::size_t row = 1;
    std::size_t column = 1;
};

struct Cell {
    // A workbook knows more of a cell than its text. Its numbers are written with a decimal point and no thousands.
    enum class Kind : std::uint8_t { text, number, date, error, uncalculated };

    CellPlace place;
    // Never empty, and with no spaces round it.
    std::string text;
    Kind kind = Kind::text;
};

// By column. It is never empty.
using Row = std::vector<Cell>;

// Null if that cell is empty.
const Cell* cell_in(const Row& row, std::size_t column);

// What is wrong with one table.
class Faults {
public:
    explicit Faults(std::string file) : file_(std::move(file)) {}

    void add(Code code, CellPlace place, std::string_view message, std::string fix = {},
             Severity severity = Severity::error);
    void warn(Code code, CellPlace place, std::string_view message, std::string fix = {}) {
        add(code, place, message, std::move(fix), Severity::warning);
    }
    // For what is about no one cell.
    void add_for_file(Code code, std::string message, std::string fix = {}, Severity severity = Severity::error);
    [[nodiscard]] bool has_errors() const { return errors_ > 0; }
    // By row and column.
    std::vector<Diagnostic> take();

private:
    std::string file_;
    std::vector<Diagnostic> found_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

// Gathers rows, and holds them to the limits.
class RowList {
public:
    // False, with a fault, once there are too many. An empty row is dropped.
    bool add(Row row, Faults& faults);

    std::vector<Row> rows;

private:
    std::size_t cells_ = 0;
};

// As a spreadsheet names it: A to Z, then AA.
std::string letters_of(std::size_t column);

// Such as `"a", "b" and 3 more`.
std::string quoted_list(std::span<const std::string> names, std::size_t most_listed = 12);

} // namespace spawnwell::exchange
