#include "tools/exchange/csv_rows.hpp"

#include <stdexcept>

#ifdef SPAWNWELL_HAS_LIBCSV

#include "tools/internals/guard.hpp"

#include <csv.h>

#include <utility>

namespace spawnwell::exchange {

namespace {

struct RowsSoFar {
    static void add_cell(void* bytes, std::size_t size, void* self) {
        auto& rows = *static_cast<RowsSoFar*>(self);
        const std::string_view text = trimmed({static_cast<const char*>(bytes), size});
        if (!text.empty() && rows.open.size() <= most_columns)
            rows.open.push_back({rows.next, std::string(text)});
        ++rows.next.column;
    }

    static void end_row(int line_end, void* self) {
        auto& rows = *static_cast<RowsSoFar*>(self);
        // The two bytes of a Windows line end come as two rows.
        if (std::exchange(rows.last_end, line_end) == CSV_CR && line_end == CSV_LF && rows.next.column == 1)
            return;
        rows.next = {rows.next.row + 1, 1};
        if (!rows.open.empty())
            rows.whole.push_back(std::exchange(rows.open, {}));
    }

    bool give(const std::function<bool(Row&)>& take) {
        for (Row& row : std::exchange(whole, {})) {
            if (!take(row))
                return false;
        }
        return true;
    }

    std::vector<Row> whole;
    Row open;
    CellPlace next;
    int last_end = 0;
};

} // namespace

std::optional<CellPlace> read_csv_rows(std::string_view text, char separator, const std::function<bool(Row&)>& take) {
    constexpr std::size_t block = 4096;
    // It is not strict within the text, since a sheet's tabs come with JSON in cells that have no quotes.
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const Guard free_parser([&parser] { csv_free(&parser); });
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    RowsSoFar rows;
    for (std::size_t done = 0; done < text.size(); done += block) {
        const std::string_view part = text.substr(done, block);
        // By default a long cell's buffer grows by 128 bytes at a time.
        csv_set_blk_size(&parser, csv_get_buffer_size(&parser) + block);
        if (csv_parse(&parser, part.data(), part.size(), RowsSoFar::add_cell, RowsSoFar::end_row, &rows) != part.size())
            throw std::bad_alloc();
        if (!rows.give(take))
            return {};
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, RowsSoFar::add_cell, RowsSoFar::end_row, &rows) != 0)
        return rows.next;
    rows.give(take);
    return {};
}

} // namespace spawnwell::exchange

#else

namespace spawnwell::exchange {

std::optional<CellPlace> read_csv_rows(std::string_view /*text*/, char /*separator*/,
                                       const std::function<bool(Row&)>& /*take*/) {
    throw std::runtime_error("this program was built without libcsv, so it cannot read tables");
}

} // namespace spawnwell::exchange

#endif
