#include "tools/exchange/sheet.hpp"

#include "tools/exchange/csv_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>

namespace spawnwell::exchange {

namespace {

constexpr std::size_t most_faults = 200;

} // namespace

std::string letters_of(std::size_t column) {
    std::string letters;
    for (; column > 0; column = (column - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
    return letters;
}

void Faults::add(Code code, CellPlace place, std::string_view message, std::string fix, Severity severity) {
    const bool is_first_error = severity == Severity::error && !has_errors_;
    has_errors_ = has_errors_ || is_first_error;
    if (found_.size() >= most_faults && !is_first_error)
        return;
    Diagnostic& fault = found_.emplace_back();
    fault.severity = severity;
    fault.code = code;
    fault.file = file_;
    fault.line = place.row;
    fault.column = place.column;
    fault.message = fmt::format("row {}, column {}: {}", place.row, letters_of(place.column), message);
    fault.fix = std::move(fix);
}

std::vector<Diagnostic> Faults::take() {
    std::stable_sort(found_.begin(), found_.end(), [](const Diagnostic& a, const Diagnostic& b) {
        return std::tie(a.line, a.column) < std::tie(b.line, b.column);
    });
    if (found_.size() >= most_faults)
        found_.back().message += " (and there may be more findings)";
    return std::move(found_);
}

std::string_view trimmed(std::string_view text) {
    // With the no-break, zero-width and ideographic spaces that come with pasted text.
    for (std::size_t before = SIZE_MAX; text.size() < before;) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0", "\u200b", "\u3000", "\ufeff"}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

Sheet read_sheet(std::string_view text, const std::function<bool(const Row&)>& is_header, Faults& faults) {
    Sheet sheet;
    std::optional<Row> header;
    for (const char separator : {',', ';', '\t'}) {
        std::size_t rows = 0;
        read_csv_rows(text, separator, [&](Row& row) {
            if (header && row.front().place.row > header->front().place.row)
                return false;
            if (!is_header(row))
                return ++rows < most_rows;
            if (!header || row.front().place.row < header->front().place.row || row.size() > header->size()) {
                header = std::move(row);
                sheet.separator = separator;
            }
            return false;
        });
    }
    if (!header)
        return sheet;
    const auto open_quote = read_csv_rows(text, sheet.separator, [&](Row& row) {
        const CellPlace start = row.front().place;
        if (start.row < header->front().place.row)
            return true;
        if (sheet.rows.size() > most_rows || row.size() > most_columns) {
            faults.add(Code::over_limit, start,
                       fmt::format("a table may have {} rows and {} columns at most", most_rows, most_columns));
            return false;
        }
        sheet.rows.push_back(std::move(row));
        return true;
    });
    if (open_quote)
        faults.add(Code::syntax, *open_quote, "this cell's quote is never closed", "Add a \" at the cell's end.");
    return sheet;
}

} // namespace spawnwell::exchange
