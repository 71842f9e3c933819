#include "tools/analysis/whole_run.hpp"

#include "tools/internals/ranges.hpp"

namespace spawnwell::analysis {

namespace {

constexpr Time an_hour = std::chrono::hours(1);

// The longest of any time that a prefab, a spawner or a wave has, which is the longest that one wait can be.
Time longest_time(const Chapter& chapter) {
    const VariableSteps variables = all_settings(chapter);
    double longest = 0;
    const auto consider = [&]<class T>(const Key& key, const T& field) {
        if constexpr (std::is_same_v<T, Value> || std::is_same_v<T, std::optional<Value>>) {
            if (key.rule == Rule::time || key.rule == Rule::positive_time)
                longest =
                    std::max(longest, bounds(std::optional<Value>(field).value_or(0), {.variables = &variables}).high);
        }
    };
    for (const Prefab& prefab : chapter.prefabs)
        for_each_field(prefab, consider);
    for (const Wave& wave : chapter.waves)
        for_each_field(wave, consider);
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* /*wave*/) { for_each_field(spawner, consider); });
    return from_seconds(std::min(longest, static_cast<double>(limits::seconds)));
}

} // namespace

Time plan_whole_run(const Chapter& chapter, sim::SimulationOptions& options) {
    if (chapter.duration)
        return from_seconds(chapter.duration->value);
    const bool goes_on =
        std::any_of(chapter.waves.begin(), chapter.waves.end(), [](const Wave& wave) { return !wave.repeat; });
    if (goes_on || (chapter.waves.empty() && !Goal(chapter.spawners, nullptr).exists()))
        return an_hour;
    // Two waits can follow each other with no event between, as a spawner's delay and its first respawn do.
    Time wait = std::max(longest_time(chapter) * 2, options.lifetime);
    for (const sim::TimedSignal& signal : options.signals)
        wait = std::max(wait, signal.time);
    options.patience = an_hour + wait;
    return Time(endless_time / 2);
}

} // namespace spawnwell::analysis
