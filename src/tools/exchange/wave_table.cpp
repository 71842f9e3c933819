#include "tools/exchange/wave_table.hpp"

#include "tools/exchange/cells.hpp"
#include "tools/exchange/text_cell.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::exchange {

namespace {

class WaveGatherer {
public:
    WaveGatherer(WaveTable& table, const Sheet& sheet, bool passes_over_unnamed, Faults& faults)
        : table_(table), separator_(sheet.separator), passes_over_unnamed_(passes_over_unnamed), faults_(faults) {
        for (const auto& [number, column] : table.columns) {
            if (column.kind == Column::Kind::wave)
                wave_column_ = number;
        }
        const std::span<const Row> rows = std::span(sheet.rows).subspan(1);
        table.has_names = std::any_of(rows.begin(), rows.end(), [this](const Row& row) {
            return label_in(row) != nullptr && !number_of_cell(label_in(row)->text, separator_);
        });
        for (const Row& row : rows)
            add(row);
        if (!table.has_names)
            std::stable_sort(table.waves.begin(), table.waves.end(), [this](const TableWave& a, const TableWave& b) {
                return number_of_cell(a.label.text, separator_) < number_of_cell(b.label.text, separator_);
            });
    }

private:
    [[nodiscard]] const Cell* label_in(const Row& row) const {
        const auto found = std::find_if(row.begin(), row.end(),
                                        [this](const Cell& cell) { return cell.place.column == wave_column_; });
        return found != row.end() ? &*found : nullptr;
    }

    void go_to_wave(const Cell& label) {
        const auto number = table_.has_names ? std::nullopt : number_of_cell(label.text, separator_);
        const auto [place, is_new] =
            places_.try_emplace(number ? number_text(*number) : label.text, table_.waves.size());
        current_ = place->second;
        if (!is_new)
            return;
        table_.waves.push_back({{label.place, std::string(without_guard(label.text))}});
        for (const std::string_view word : {"total", "totals", "sum"}) {
            if (same_word(label.text, word))
                faults_.add(Code::bad_value, label.place, fmt::format("{} is read as a wave", in_quotes(label.text)),
                            "If this row holds sums, remove it.", Severity::warning);
        }
    }

    void add(const Row& row) {
        if (const Cell* label = label_in(row))
            go_to_wave(*label);
        std::optional<TableSpawner> spawner;
        for (const Cell& cell : row) {
            const Column* column = column_of(cell);
            if (column == nullptr)
                continue;
            if (table_.waves.empty())
                return faults_.add(Code::missing_key, {cell.place.row, wave_column_},
                                   "this row has no wave, and there is none above it");
            std::optional<std::string> json = json_of_cell(cell, *column, separator_, faults_);
            if (!json)
                continue;
            TableValue value{column, cell.place, std::move(*json)};
            if (column->kind == Column::Kind::wave_key)
                add_to_wave(std::move(value));
            else
                (spawner ? *spawner : spawner.emplace(TableSpawner{cell.place})).values.push_back(std::move(value));
        }
        if (spawner)
            table_.waves[current_].spawners.push_back(std::move(*spawner));
    }

    // Null unless the cell holds a value.
    const Column* column_of(const Cell& cell) {
        const auto found = table_.columns.find(cell.place.column);
        if (found != table_.columns.end())
            return found->second.key != nullptr ? &found->second : nullptr;
        if (!passes_over_unnamed_)
            faults_.add(Code::unknown_key, cell.place,
                        fmt::format("{} stands in a column with no heading", in_quotes(cell.text)),
                        "Give the column a heading, or pass such columns over with --column =.");
        return nullptr;
    }

    void add_to_wave(TableValue value) {
        std::vector<TableValue>& values = table_.waves[current_].values;
        const auto earlier = std::find_if(values.begin(), values.end(),
                                          [&value](const TableValue& one) { return one.column == value.column; });
        if (earlier == values.end())
            values.push_back(std::move(value));
        else if (earlier->json != value.json)
            faults_.add(
                Code::conflicting_keys, value.place,
                fmt::format("this wave has another {} in row {}", in_quotes(value.column->heading), earlier->place.row),
                "Give it on one row of the wave.");
    }

    WaveTable& table_;
    char separator_;
    bool passes_over_unnamed_;
    Faults& faults_;
    std::size_t wave_column_ = 0;
    std::map<std::string, std::size_t> places_;
    std::size_t current_ = 0;
};

} // namespace

WaveTable read_wave_table(const Sheet& sheet, const Headings& headings, const Spellings& prefabs,
                          const Spellings& stats, Faults& faults) {
    WaveTable table;
    if (sheet.rows.empty() && !faults.has_errors())
        faults.add(Code::missing_key, {}, "no row names a \"wave\" column",
                   "Give the table a header such as wave,prefab,count, or name yours with --column THEIRS=wave.");
    if (faults.has_errors())
        return table;
    table.columns = headings.columns(sheet.rows.front(), prefabs, stats, faults);
    const WaveGatherer gatherer(table, sheet, headings.passes_over_unnamed(), faults);
    return table;
}

} // namespace spawnwell::exchange
