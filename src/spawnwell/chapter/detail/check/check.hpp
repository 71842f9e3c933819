#pragma once

#include "spawnwell/chapter/detail/keys.hpp"
#include "spawnwell/chapter/detail/report.hpp"
#include "spawnwell/chapter/detail/spawner_names.hpp"
#include "spawnwell/chapter/detail/values/prefab_index.hpp"
#include "spawnwell/chapter/detail/values/value_ranges.hpp"
#include "spawnwell/detail/graph.hpp"

#include <algorithm>
#include <unordered_set>

namespace spawnwell::detail {

// Runs every check.
void check(const Chapter& chapter, Report& report);

// What the checks share.
struct Checking {
    Checking(const Chapter& source, Report& findings)
        : chapter(source), report(findings), prefab_index(source), variables(all_settings(source)) {}

    const Chapter& chapter;
    Report& report;
    PrefabIndex prefab_index;
    VariableSteps variables;
    // Prefabs, spawners, waves and scales with a number that cannot be evaluated. The checks of play pass over them.
    std::unordered_set<const void*> unsound;
    // Shared by all searches, so that checking stays linear in the file.
    std::int64_t effort = 2'000'000;
};

// Null if there is none.
inline const Value* find_stat(const std::vector<NamedValue>& stats, std::string_view name) {
    const auto found = std::find_if(stats.begin(), stats.end(), [&](auto& stat) { return stat.key.name == name; });
    return found != stats.end() ? &found->value : nullptr;
}

// Each is false after a fault, which it reports under the key `label`.
bool check_number(Checking& checking, double number, Place place, std::string_view label, Rule rule);
bool check_value(Checking& checking, const Value& value, std::string_view label, Rule rule);

// For a time that grows past the limit, which the first release did not look for there.
void warn_of_long_time(Checking& checking, double longest, Place place, std::string_view label);

// Each number on its own.
void check_numbers(Checking& checking);
// Each use of a name, and cycles among them.
void check_names(Checking& checking);
// Whether the chapter can be played to its end.
void check_play(Checking& checking);
// Warnings about spawners that run out of time.
void check_timing(Checking& checking, ChapterRanges& ranges, const WaveRanges& wave);
// Whether each turn of a wave that repeats forever is sure to take time.
void check_flood(Checking& checking, ChapterRanges& ranges, WaveRanges wave);
void check_arena(Checking& checking);
// Warns of monsters whose lifetime ends before their lane does. The chapter must have no errors.
void check_lanes(Checking& checking);

} // namespace spawnwell::detail
