#include "support/stage.hpp"

#include "spawnwell/detail/text.hpp"
#include "spawnwell/spawn/detail/engine.hpp"

#include <stdexcept>

namespace spawnwell::test {

using detail::join;

std::string json_of(std::string_view keys) {
    std::string json = join("{", keys, "}");
    std::replace(json.begin(), json.end(), '\'', '"');
    return json;
}

Chapter chapter_of(std::string_view keys) {
    const LoadResult result = parse_chapter(json_of(keys));
    std::string problems;
    for (const Diagnostic& diagnostic : result.diagnostics)
        problems += to_string(diagnostic);
    return result ? *result : throw std::runtime_error(problems);
}

std::string schedule_of(const Chapter& chapter, const sim::SimulationOptions& options, double seconds) {
    std::string text;
    const auto report =
        sim::play(chapter, from_seconds(seconds), options, [&](const Event& event, const Scheduler& scheduler) {
            if (const Spawn* spawn = event.spawn())
                text +=
                    join(text.empty() ? "" : ", ", to_seconds(event.time), " ", scheduler.table().name(spawn->prefab));
        });
    return join(text, "; ", name_of(report.ending), " ", to_seconds(report.time));
}

std::string schedule_of(std::string_view keys, const sim::SimulationOptions& options, double seconds) {
    return schedule_of(chapter_of(keys), options, seconds);
}

std::string broken_invariant(const Scheduler& scheduler) {
    return std::string(detail::Engine::of(scheduler).validate());
}

std::string Stage::run(double seconds, const Watcher& watch) {
    std::string text;
    for (const Event& event : director.advance(from_seconds(seconds))) {
        const std::string start = join(text.empty() ? "" : ", ", to_seconds(event.time), " ");
        if (const Spawn* spawn = event.spawn()) {
            text += join(start, table.name(spawn->prefab));
            spawns.push_back(*spawn);
        } else if (const Leave* leave = event.leave()) {
            text += join(start, "-", table.name(leave->prefab), " ", name_of(leave->reason));
        }
        if (watch)
            watch(event);
    }
    return text;
}

void Stage::kill(std::size_t count, std::string_view prefab) {
    for (const Spawn& spawn : spawns) {
        if (count > 0 && (prefab.empty() || table.name(spawn.prefab) == prefab) &&
            director.report_death(spawn.monster, spawn.position))
            --count;
    }
}

} // namespace spawnwell::test
