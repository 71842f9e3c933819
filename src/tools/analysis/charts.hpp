#pragma once

#include "spawnwell/chapter/load.hpp"
#include "tools/analysis/trace.hpp"
#include "tools/analysis/whole_run.hpp"

namespace spawnwell::analysis {

// A chapter, and the run of it that the editor draws.
struct Charts {
    // It plays as far as `size` does, but a busy run is cut short, so that the charts never lag far behind an edit.

    static constexpr std::int64_t most_spawns = 2'000'000;
    static constexpr std::int64_t most_turns = 100'000;

    static sim::SimulationOptions options_for(std::uint64_t seed, const std::atomic<bool>& stop) {
        return {.seed = seed, .stop = &stop, .most_spawns = most_spawns, .most_turns = most_turns};
    }

    static std::function<Charts(const std::atomic<bool>&)> job(std::shared_ptr<const LoadResult> chapter,
                                                               std::uint64_t seed) {
        return [chapter = std::move(chapter), seed](const std::atomic<bool>& stop) {
            sim::SimulationOptions options = options_for(seed, stop);
            const Time last = plan_whole_run(**chapter, options);
            return Charts{chapter, trace(**chapter, last, options, 4096)};
        };
    }

    std::shared_ptr<const LoadResult> chapter;
    Trace run;
};

} // namespace spawnwell::analysis
