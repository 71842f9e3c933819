#pragma once

#include "gui/editor/preview.hpp"
#include "tools/analysis/amounts.hpp"
#include "tools/exchange/grid.hpp"

#include <set>

namespace spawnwell::gui {

struct CellAt {
    std::size_t row = 0;
    std::size_t column = 0;

    bool operator==(const CellAt&) const = default;
};

// What the wave table shows. It is worked out after each edit, so that a frame costs only its rows in view.
class TableModel {
public:
    struct Shown {
        std::string text;
        // It is not written so in the chapter.
        bool is_derived = false;
    };

    TableModel(const Session& session, const Preview& preview) : session_(session), preview_(preview) {}

    // The chapter must have a root. True if the rows have changed.
    bool update();
    void add_column(const std::string& heading);
    void fold(std::size_t wave, bool is_folded);
    void fold_all(bool are_folded);

    [[nodiscard]] const std::vector<exchange::GridRow>& rows() const { return rows_; }
    [[nodiscard]] const std::vector<exchange::Column>& columns() const { return columns_; }
    // The rows that are not folded away.
    [[nodiscard]] const std::vector<std::size_t>& lines() const { return lines_; }
    // That of the row, or of its folded wave.
    [[nodiscard]] std::size_t line_of(std::size_t row) const;
    // The rows of a row's wave, or of the chapter's own spawners, up to but not including the second.
    [[nodiscard]] std::pair<std::size_t, std::size_t> group_of(std::size_t row) const;
    [[nodiscard]] bool is_folded(std::size_t row) const { return folded_.contains(rows_[row].wave.value_or(SIZE_MAX)); }
    // A wave, or a key with no column, gives the column of waves.
    [[nodiscard]] std::optional<CellAt> cell_of(const KeyPath& path) const;
    [[nodiscard]] KeyPath path_of(std::size_t row) const;

    // What typing in a cell sets. With no count, that column stands for the row's `budget` or `keep`.
    [[nodiscard]] exchange::Column column_at(CellAt cell) const;
    // As it would be typed.
    [[nodiscard]] std::string text_of(CellAt cell) const;
    [[nodiscard]] Shown shown_in(CellAt cell) const;
    [[nodiscard]] std::vector<Look> looks_in(std::size_t row) const;
    [[nodiscard]] const Finding* finding_in(CellAt cell) const;
    // A wave's monsters, its sum of the preview's stat and its escapes, in one turn. Empty while they are not known.
    [[nodiscard]] std::array<std::string, 3> totals_of(std::size_t wave) const;
    [[nodiscard]] bool is_spike(std::size_t wave) const { return wave < totals_.size() && totals_[wave].is_spike; }

private:
    struct Totals {
        std::array<std::optional<analysis::Bounds>, 3> figures;
        bool is_spike = false;
    };

    void find_rows();
    void find_lines();
    void find_totals();
    [[nodiscard]] Shown count_in(CellAt cell, const std::string& written) const;

    const Session& session_;
    const Preview& preview_;
    std::vector<exchange::GridRow> rows_;
    std::vector<exchange::Column> columns_;
    std::vector<std::size_t> lines_;
    std::vector<std::string> wanted_columns_{"count", "delay", "every", "at"};
    // The chapter's own spawners count as the wave SIZE_MAX.
    std::set<std::size_t> folded_;
    std::vector<std::pair<CellAt, const Finding*>> findings_;
    // By row.
    std::vector<std::optional<analysis::Span>> amounts_;
    std::map<std::string, Look, std::less<>> looks_;
    std::vector<Totals> totals_;
    // What these were made for.
    std::uint64_t revision_ = 0;
    std::uint64_t balance_number_ = 0;
    std::string stat_;
    std::filesystem::path file_;
};

} // namespace spawnwell::gui
