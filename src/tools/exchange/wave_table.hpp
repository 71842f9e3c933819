#pragma once

#include "tools/exchange/columns.hpp"

// A table's rows as waves and spawners, in which each value still knows its cell.

namespace spawnwell::exchange {

struct TableValue {
    const Column* column = nullptr;
    CellPlace place;
    std::string json;
};

struct TableSpawner {
    CellPlace place;
    std::vector<TableValue> values = {};
};

struct TableWave {
    // Its first `wave` cell.
    Cell label;
    std::vector<TableValue> values = {};
    std::vector<TableSpawner> spawners = {};
};

struct WaveTable {
    std::map<std::size_t, Column> columns;
    // In the order of play.
    std::vector<TableWave> waves;
    // Whether the `wave` cells are names, and not all numbers.
    bool has_names = false;
};

WaveTable read_wave_table(const Sheet& sheet, const Headings& headings, const Spellings& prefabs,
                          const Spellings& stats, Faults& faults);

// The JSON of a table's waves, with a line for each spawner.
class WavesText {
public:
    WavesText(const WaveTable& table, std::string_view line_break, std::string_view indent);

    [[nodiscard]] const std::string& json() const { return json_; }
    // The cell behind a place in it. Lines count from 0, and columns as in a diagnostic. Nothing if it is outside.
    [[nodiscard]] std::optional<CellPlace> cell_at(std::size_t line, std::size_t column) const;

private:
    void add(std::string_view text);
    void new_line(int depth, CellPlace place);
    void add_values(const std::vector<TableValue>& values, Column::Kind kind);
    void add_spawner(const TableSpawner& spawner);

    std::string_view line_break_;
    std::string_view indent_;
    std::string json_;
    std::size_t line_ = 0;
    std::size_t column_ = 1;
    // From where on the text belongs to which cell.
    std::vector<std::pair<std::pair<std::size_t, std::size_t>, CellPlace>> marks_;
};

} // namespace spawnwell::exchange
