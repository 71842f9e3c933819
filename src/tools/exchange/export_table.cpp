#include "tools/exchange/cells.hpp"
#include "tools/exchange/exchange.hpp"
#include "tools/exchange/text_cell.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

#include <set>

namespace spawnwell::exchange {

namespace {

// With more, the stats share one cell of JSON.
constexpr std::size_t most_stat_columns = 100;

const edit::Node* value_under(const edit::Node* object, std::string_view key) {
    const edit::Member* member = object != nullptr ? object->find(key) : nullptr;
    return member != nullptr ? member->value : nullptr;
}

std::span<const edit::Member> entries_under(const edit::Node& object, std::string_view key) {
    const edit::Node* value = value_under(&object, key);
    return value != nullptr ? value->members : std::span<edit::Member>();
}

// Whether a heading would keep it as it is.
bool suits_a_heading(std::string_view name) {
    return !name.empty() && trimmed(name) == name && printable(name) == name &&
           name.find_first_of("([") == std::string_view::npos &&
           name.find_first_not_of(" _-") != std::string_view::npos;
}

// Those that the waves use: the spawners' keys, their stats, and the waves' own keys.
std::vector<Column> columns_for(const edit::Node& root) {
    // With no column for prefabs, the table would be read as one with a column for each.
    std::set<std::string_view> spawner_keys{"prefab"};
    std::set<std::string_view> wave_keys;
    std::set<std::string_view> stats;
    for (const edit::Member& wave : entries_under(root, "waves")) {
        for (const edit::Member& member : wave.value->members)
            wave_keys.insert(member.key);
        for (const edit::Member& spawner : entries_under(*wave.value, "spawners")) {
            for (const edit::Member& member : spawner.value->members)
                spawner_keys.insert(member.key);
            for (const edit::Member& stat : entries_under(*spawner.value, "stats"))
                stats.insert(stat.key);
        }
    }
    wave_keys.erase("spawners");
    if (stats.size() <= most_stat_columns && std::all_of(stats.begin(), stats.end(), suits_a_heading))
        spawner_keys.erase("stats");
    else
        stats.clear();

    std::vector<Column> columns;
    const auto add_keys = [&](edit::Type type, Column::Kind kind, const std::set<std::string_view>& used) {
        for (const std::span<const edit::Key> keys : {edit::section_of(type).keys, edit::common_keys()}) {
            for (const edit::Key& key : keys) {
                if (used.contains(key.name))
                    columns.push_back(
                        {kind, &key, {}, fmt::format("{}{}", type == edit::Type::wave ? "wave." : "", key.name)});
            }
        }
    };
    add_keys(edit::Type::spawner, Column::Kind::spawner_key, spawner_keys);
    for (const std::string_view stat : stats)
        columns.push_back({Column::Kind::stat, edit::find_key(edit::Type::spawner, "stats"), std::string(stat),
                           text_cell(fmt::format("stats.{}", stat))});
    add_keys(edit::Type::wave, Column::Kind::wave_key, wave_keys);
    return columns;
}

// `wave` is null on all but a wave's first row, and `spawner` for a wave that has none.
std::string row_cells(const std::vector<Column>& columns, const edit::Node* wave, const edit::Node* spawner,
                      char separator) {
    std::string row;
    for (const Column& column : columns) {
        const edit::Node* value = value_under(column.kind == Column::Kind::wave_key ? wave : spawner, column.key->name);
        value = column.kind == Column::Kind::stat ? value_under(value, column.name) : value;
        row += fmt::format("{}{}", separator, value != nullptr ? cell_of_json(*value, column) : "");
    }
    return row;
}

} // namespace

std::string export_table(const edit::Node& root, char separator) {
    const std::vector<Column> columns = columns_for(root);
    std::string table = "wave";
    for (const Column& column : columns)
        table += fmt::format("{}{}", separator, column.heading);
    std::size_t number = 0;
    for (const edit::Member& wave : entries_under(root, "waves")) {
        const std::span<const edit::Member> spawners = entries_under(*wave.value, "spawners");
        ++number;
        for (std::size_t i = 0; i < std::max<std::size_t>(spawners.size(), 1); ++i)
            table += fmt::format("\r\n{}{}", number,
                                 row_cells(columns, i == 0 ? wave.value : nullptr,
                                           i < spawners.size() ? spawners[i].value : nullptr, separator));
    }
    return fmt::format("{}{}\r\n", mark_for(table), table);
}

} // namespace spawnwell::exchange
