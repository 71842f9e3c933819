#include "tools/exchange/csv_rows.hpp"

#include <array>

namespace spawnwell::exchange {

namespace {

// Takes a cell that is wholly in quotes off the text. `ends` are the bytes that can follow a cell.
std::optional<std::string> take_quoted_cell(std::string_view& text, std::string_view ends) {
    const std::size_t open = text.find_first_not_of(' ');
    if (open == std::string_view::npos || text[open] != '"')
        return {};
    std::string cell;
    for (std::size_t from = open + 1, quote = 0; (quote = text.find('"', from)) != std::string_view::npos;
         from = quote + 2) {
        cell += text.substr(from, quote - from);
        if (text.substr(quote + 1).starts_with('"')) {
            cell += '"';
            continue;
        }
        const std::size_t end = std::min(text.find_first_not_of(' ', quote + 1), text.size());
        if (end < text.size() && ends.find(text[end]) == std::string_view::npos)
            break;
        text.remove_prefix(end);
        return cell;
    }
    return {};
}

} // namespace

void read_csv_rows(std::string_view text, char separator, const std::function<bool(Row&)>& take) {
    const std::array end_bytes{separator, '\r', '\n'};
    const std::string_view ends(end_bytes.data(), end_bytes.size());
    Row row;
    for (CellPlace place; !text.empty() || !row.empty();) {
        const std::optional<std::string> quoted = take_quoted_cell(text, ends);
        const std::size_t length = quoted ? 0 : std::min(text.find_first_of(ends), text.size());
        // One cell past the limit shows that the row is too long.
        if (const std::string_view cell = trimmed(quoted ? *quoted : text.substr(0, length));
            !cell.empty() && row.size() <= most_columns)
            row.push_back({place, std::string(cell)});
        text.remove_prefix(length);
        const bool is_row_end = !text.starts_with(separator);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
        place = is_row_end ? CellPlace{place.row + 1, 1} : CellPlace{place.row, place.column + 1};
        if (!is_row_end || row.empty())
            continue;
        if (!take(row))
            return;
        row.clear();
    }
}

} // namespace spawnwell::exchange
