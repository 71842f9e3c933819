#include "tools/exchange/wave_table.hpp"

#include "tools/edit/splice.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::exchange {

WavesText::WavesText(const WaveTable& table, std::string_view line_break, std::string_view indent)
    : line_break_(line_break), indent_(indent), json_("[") {
    for (const TableWave& wave : table.waves) {
        add(&wave != table.waves.data() ? "," : "");
        new_line(2, wave.label.place);
        add("{");
        const auto is_name = [](const TableValue& value) { return value.column->key->name == "name"; };
        if (table.has_names && std::none_of(wave.values.begin(), wave.values.end(), is_name))
            add(fmt::format(" \"name\": {}", edit::json_string(wave.label.text)));
        add_values(wave.values, Column::Kind::wave_key);
        if (!wave.spawners.empty()) {
            add(json_.ends_with('{') ? " \"spawners\": [" : ", \"spawners\": [");
            for (const TableSpawner& spawner : wave.spawners) {
                add(&spawner != wave.spawners.data() ? "," : "");
                add_spawner(spawner);
            }
            new_line(2, wave.label.place);
            add("]");
        }
        add(" }");
    }
    if (!table.waves.empty())
        new_line(1, table.waves.back().label.place);
    add("]");
}

void WavesText::add(std::string_view text) {
    json_ += text;
    for (std::size_t offset = 0; offset < text.size(); ++column_)
        next_code_point(text, offset);
}

void WavesText::new_line(int depth, CellPlace place) {
    json_ += line_break_;
    ++line_;
    column_ = 1;
    marks_.push_back({{line_, column_}, place});
    for (; depth > 0; --depth)
        add(indent_);
}

void WavesText::add_values(const std::vector<TableValue>& values, Column::Kind kind) {
    for (const TableValue& value : values) {
        if (value.column->kind != kind)
            continue;
        const bool is_named = kind == Column::Kind::stat || kind == Column::Kind::prefab_count;
        add(json_.ends_with('{') ? " " : ", ");
        marks_.push_back({{line_, column_}, value.place});
        add(edit::member_text(is_named ? value.column->name : value.column->key->name, value.json));
    }
}

void WavesText::add_spawner(const TableSpawner& spawner) {
    new_line(3, spawner.place);
    add("{");
    for (const Column::Kind kind : {Column::Kind::prefab_count, Column::Kind::spawner_key, Column::Kind::stat}) {
        const auto first = std::find_if(spawner.values.begin(), spawner.values.end(),
                                        [kind](const TableValue& value) { return value.column->kind == kind; });
        const bool is_map = first != spawner.values.end() && kind != Column::Kind::spawner_key;
        if (is_map) {
            marks_.push_back({{line_, column_}, first->place});
            add(fmt::format("{}\"{}\": {{", json_.ends_with('{') ? " " : ", ", first->column->key->name));
        }
        add_values(spawner.values, kind);
        add(is_map ? " }" : "");
    }
    add(" }");
}

std::optional<CellPlace> WavesText::cell_at(std::size_t line, std::size_t column) const {
    const auto after = std::upper_bound(marks_.begin(), marks_.end(), std::pair(line, column),
                                        [](const auto& place, const auto& mark) { return place < mark.first; });
    return after != marks_.begin() && line < line_ ? std::optional(std::prev(after)->second) : std::nullopt;
}

} // namespace spawnwell::exchange
