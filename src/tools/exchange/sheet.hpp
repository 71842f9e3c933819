#pragma once

#include "spawnwell/chapter/diagnostic.hpp"

#include <functional>
#include <vector>

// A table as a spreadsheet shows it, with no meaning yet.

namespace spawnwell::exchange {

// Rows and columns that have something in them.
inline constexpr std::size_t most_rows = 200'000;
inline constexpr std::size_t most_columns = 1000;

// Both count from 1.
struct CellPlace {
    std::size_t row = 1;
    std::size_t column = 1;
};

struct Cell {
    CellPlace place;
    // Never empty, and with no spaces round it.
    std::string text;
};

using Row = std::vector<Cell>;

// What is wrong with one table.
class Faults {
public:
    explicit Faults(std::string file) : file_(std::move(file)) {}

    void add(Code code, CellPlace place, std::string_view message, std::string fix = {},
             Severity severity = Severity::error);
    [[nodiscard]] bool has_errors() const { return has_errors_; }
    // By row and column.
    std::vector<Diagnostic> take();

private:
    std::string file_;
    std::vector<Diagnostic> found_;
    bool has_errors_ = false;
};

struct Sheet {
    char separator = ',';
    // The header is the first. Empty if there is no header.
    std::vector<Row> rows;
};

// Takes the separator with which a header comes first.
Sheet read_sheet(std::string_view text, const std::function<bool(const Row&)>& is_header, Faults& faults);

// As a spreadsheet names it: A to Z, then AA.
std::string letters_of(std::size_t column);

std::string_view trimmed(std::string_view text);

} // namespace spawnwell::exchange
