#include "tools/exchange/columns.hpp"

#include "tools/internals/text.hpp"

#include <fmt/format.h>

#include <set>

namespace spawnwell::exchange {

namespace {

using edit::find_key;
using edit::Type;

constexpr auto other_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"round", "wave"},
    {"enemy", "prefab"},
    {"enemytype", "prefab"},
    {"monster", "prefab"},
    {"type", "prefab"},
    {"unit", "prefab"},
    {"amount", "count"},
    {"quantity", "count"},
    {"interval", "every"},
    {"spawninterval", "every"},
    {"start", "delay"},
    {"startdelay", "delay"},
    {"point", "at"},
    {"spawnpoint", "at"},
});

std::string_view without_unit(std::string_view heading) {
    const std::size_t bracket = heading.find_last_of("([");
    const bool has_unit = bracket != std::string_view::npos && (heading.ends_with(')') || heading.ends_with(']'));
    return has_unit && bracket > 0 ? trimmed(heading.substr(0, bracket)) : heading;
}

std::string folded(std::string_view text) {
    std::string plain;
    for (const char letter : text) {
        if (std::string_view(" \t\r\n_-").find(letter) == std::string_view::npos)
            plain += to_lower(letter);
    }
    return plain;
}

// Empty if none is near.
std::string nearest_heading(std::string_view heading) {
    std::vector<std::string> known;
    for (const edit::Key& key : edit::section_of(Type::spawner).keys)
        known.emplace_back(key.name);
    for (const edit::Key& key : edit::section_of(Type::wave).keys)
        known.push_back(fmt::format("wave.{}", key.name));
    Nearest nearest(without_unit(heading));
    for (const std::string& one : known)
        nearest.consider(one);
    return std::string(nearest.best());
}

void report_unknown(const Cell& cell, const Spellings& stats, Faults& faults) {
    const std::string* stat = stats.find(cell.text);
    const std::string meant = stat != nullptr ? "stats." + *stat : nearest_heading(cell.text);
    faults.add(Code::unknown_key, cell.place,
               fmt::format("a table has no column {}{}", in_quotes(cell.text),
                           meant.empty() ? "" : fmt::format("; did you mean {}?", in_quotes(meant))),
               fmt::format("Say what it is with --column {}, or pass it over with --column {}.",
                           in_quotes(fmt::format("{}={}", cell.text, meant.empty() ? "KEY" : meant)),
                           in_quotes(cell.text + "=")));
}

void warn_of_unit(const Cell& cell, const Column& column, Faults& faults) {
    const std::string unit = folded(cell.text.substr(without_unit(cell.text).size()));
    const auto has_unit = [&unit](std::string_view start) { return unit.size() > 1 && unit.find(start) == 1; };
    if (column.kind != Column::Kind::stat &&
        (has_unit("ms") || has_unit("mi") || has_unit("frame") || has_unit("tick")))
        faults.add(Code::passed_over, cell.place, fmt::format("{} is read as seconds", in_quotes(cell.text)),
                   "Give its times in seconds.", Severity::warning);
}

} // namespace

std::optional<Column> own_column(std::string_view heading) {
    heading = without_unit(heading);
    std::string word = folded(heading);
    if (word.starts_with("stats.") && word.size() > 6)
        return Column{Column::Kind::stat, find_key(Type::spawner, "stats"),
                      std::string(trimmed(heading.substr(heading.find('.') + 1)))};
    for (const auto& [theirs, ours] : other_words) {
        if (word == theirs)
            word = ours;
    }
    if (word == "wave")
        return Column{Column::Kind::wave};
    const bool is_waves = word.starts_with("wave.");
    const edit::Key* key = is_waves ? find_key(Type::wave, word.substr(5)) : find_key(Type::spawner, word);
    if (key == nullptr || key->name == "spawners")
        return {};
    return Column{is_waves ? Column::Kind::wave_key : Column::Kind::spawner_key, key};
}

void Spellings::add(std::string_view name) {
    if (exact_.emplace(name, name).second)
        loose_.emplace(folded(name), name);
}

const std::string* Spellings::find(std::string_view written) const {
    if (const auto exact = exact_.find(written); exact != exact_.end())
        return &exact->second;
    for (const std::string_view spelling : {written, without_unit(written)}) {
        if (const auto loose = loose_.find(folded(spelling)); loose != loose_.end())
            return &loose->second;
    }
    return nullptr;
}

Headings::Headings(const Mapping& mapping) {
    for (const auto& [theirs, ours] : mapping) {
        const std::optional<Column> column = ours.empty() ? Column{} : own_column(ours);
        if (!column)
            throw edit::Refusal(
                fmt::format("--column needs wave, a spawner's key, stats.NAME or wave.KEY, not {}", in_quotes(ours)));
        mapping_[folded(theirs)] = *column;
    }
}

std::optional<Column> Headings::column_for(std::string_view heading) const {
    for (const std::string_view spelling : {heading, without_unit(heading)}) {
        if (const auto mapped = mapping_.find(folded(spelling)); mapped != mapping_.end())
            return mapped->second;
    }
    return own_column(heading);
}

bool Headings::is_header(const Row& row) const {
    return std::any_of(row.begin(), row.end(), [this](const Cell& cell) {
        return column_for(cell.text).value_or(Column{}).kind == Column::Kind::wave;
    });
}

std::map<std::size_t, Column> Headings::columns(const Row& header, const Spellings& prefabs, const Spellings& stats,
                                                Faults& faults) const {
    const bool names_prefabs = std::any_of(header.begin(), header.end(), [this](const Cell& cell) {
        const Column column = column_for(cell.text).value_or(Column{});
        return column.kind == Column::Kind::spawner_key && column.key->names == edit::Names::prefabs;
    });
    std::map<std::size_t, Column> columns;
    std::map<std::tuple<Column::Kind, const edit::Key*, std::string>, std::string_view> seen;
    for (const Cell& cell : header) {
        Column& column = columns[cell.place.column];
        if (const std::optional<Column> known = column_for(cell.text)) {
            column = *known;
            warn_of_unit(cell, column, faults);
        } else if (names_prefabs) {
            report_unknown(cell, stats, faults);
        } else {
            column = {Column::Kind::prefab_count, find_key(Type::spawner, "bag"), cell.text};
        }
        column.heading = cell.text;
        if (const std::string* name = (column.kind == Column::Kind::stat ? stats : prefabs).find(column.name))
            column.name = column.name.empty() ? "" : *name;
        const auto [earlier, is_new] = seen.try_emplace({column.kind, column.key, column.name}, cell.text);
        if (!is_new && column.kind != Column::Kind::passed_over)
            faults.add(
                Code::duplicate_key, cell.place,
                fmt::format("{} means the same as the column {}", in_quotes(cell.text), in_quotes(earlier->second)),
                "Remove one of the two, or give it another heading.");
    }
    return columns;
}

} // namespace spawnwell::exchange
