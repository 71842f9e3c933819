#include "tools/exchange/grid.hpp"

#include "tools/exchange/cells.hpp"
#include "tools/exchange/text_cell.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

#include <set>

namespace spawnwell::exchange {

namespace {

using edit::members_of;
using edit::value_under;

// With more, the stats share one cell of JSON.
constexpr std::size_t most_stat_columns = 100;

// Whether a heading would keep it as it is.
bool suits_a_heading(std::string_view name) {
    return !name.empty() && !name.ends_with("）") && trimmed(name) == name && printable(name) == name &&
           name.find_first_of("([.") == std::string_view::npos &&
           name.find_first_not_of(" _-") != std::string_view::npos;
}

struct UsedKeys {
    UsedKeys(std::span<const GridRow> rows, std::span<const std::string> wanted) {
        const auto add_keys = [](const edit::Node* object, std::set<std::string_view>& keys) {
            for (const edit::Member& member : members_of(object))
                keys.insert(member.key);
        };
        for (const GridRow& row : rows) {
            add_keys(row.wave_node, of_waves);
            add_keys(row.spawner, of_spawners);
            add_keys(value_under(row.spawner, "stats"), stats);
        }
        for (const std::string_view heading : wanted) {
            const std::string_view key = heading.substr(heading.find('.') + 1);
            (heading.starts_with("stats.") ? stats : heading.starts_with("wave.") ? of_waves : of_spawners).insert(key);
        }
        of_waves.erase("spawners");
        if (stats.size() <= most_stat_columns && std::all_of(stats.begin(), stats.end(), suits_a_heading))
            of_spawners.erase("stats");
        else
            stats.clear();
    }

    // With no column for prefabs, the table would be read as one with a column for each.
    std::set<std::string_view> of_spawners{"prefab"};
    std::set<std::string_view> of_waves;
    std::set<std::string_view> stats;
};

std::string cell_of(const GridRow& row, const Column& column) {
    if (column.kind == Column::Kind::wave)
        return row.wave ? fmt::to_string(*row.wave + 1) : "";
    const edit::Node* value = row.value_of(column);
    return value != nullptr ? cell_of_json(*value, column) : "";
}

} // namespace

edit::KeyPath GridRow::list() const {
    return wave ? edit::KeyPath{"waves", *wave, "spawners"} : edit::KeyPath{"spawners"};
}

std::optional<edit::KeyPath> GridRow::path_of(const Column& column) const {
    if (column.key == nullptr || (column.kind == Column::Kind::wave_key && !wave))
        return {};
    if (column.kind == Column::Kind::wave_key)
        return edit::KeyPath{"waves", wave.value_or(0), column.key->name};
    const edit::KeyPath path = list() / place / column.key->name;
    return column.kind == Column::Kind::stat ? path / column.name : path;
}

const edit::Node* GridRow::value_of(const Column& column) const {
    if (column.key == nullptr || (column.kind == Column::Kind::wave_key && place > 0))
        return nullptr;
    const edit::Node* value =
        value_under(column.kind == Column::Kind::wave_key ? wave_node : spawner, column.key->name);
    return column.kind == Column::Kind::stat ? value_under(value, column.name) : value;
}

std::vector<GridRow> rows_of(const edit::Node& root) {
    const auto list_under = [](const edit::Node* object, std::string_view key) {
        const edit::Node* list = value_under(object, key);
        return members_of(list != nullptr && list->is(edit::Node::Kind::list) ? list : nullptr);
    };
    std::vector<GridRow> rows;
    for (const edit::Member& spawner : list_under(&root, "spawners"))
        rows.push_back({{}, rows.size(), nullptr, spawner.value});
    const auto waves = list_under(&root, "waves");
    for (std::size_t wave = 0; wave < waves.size(); ++wave) {
        const auto spawners = list_under(waves[wave].value, "spawners");
        for (std::size_t i = 0; i < std::max<std::size_t>(spawners.size(), 1); ++i)
            rows.push_back({wave, i, waves[wave].value, i < spawners.size() ? spawners[i].value : nullptr});
    }
    return rows;
}

std::vector<Column> columns_for(std::span<const GridRow> rows, std::span<const std::string> wanted) {
    const UsedKeys used(rows, wanted);
    std::vector<Column> columns{{Column::Kind::wave, nullptr, {}, "wave"}};
    const auto add_keys = [&](edit::Type type, Column::Kind kind, const std::set<std::string_view>& names) {
        for (const std::span<const edit::Key> keys : {edit::section_of(type).keys, edit::common_keys()}) {
            for (const edit::Key& key : keys) {
                if (names.contains(key.name))
                    columns.push_back(
                        {kind, &key, {}, fmt::format("{}{}", type == edit::Type::wave ? "wave." : "", key.name)});
            }
        }
    };
    add_keys(edit::Type::spawner, Column::Kind::spawner_key, used.of_spawners);
    for (const std::string_view stat : used.stats)
        columns.push_back({Column::Kind::stat, edit::find_key(edit::Type::spawner, "stats"), std::string(stat),
                           fmt::format("stats.{}", stat)});
    add_keys(edit::Type::wave, Column::Kind::wave_key, used.of_waves);
    return columns;
}

std::string table_text(std::span<const GridRow> rows, std::span<const Column> columns, char separator,
                       bool has_header) {
    std::string table;
    const auto add_line = [&](const auto& cell_in) {
        for (const Column& column : columns)
            (table += cell_in(column)) += &column != &columns.back() ? separator : '\r';
        table += '\n';
    };
    if (has_header)
        add_line([](const Column& column) { return column.name.empty() ? column.heading : text_cell(column.heading); });
    for (const GridRow& row : rows)
        add_line([&row](const Column& column) { return cell_of(row, column); });
    return table;
}

} // namespace spawnwell::exchange
