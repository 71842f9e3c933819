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

    static sim::SimulationOptions options_for(sim::SimulationOptions settings, const std::atomic<bool>& stop) {
        settings.stop = &stop;
        settings.most_spawns = most_spawns;
        settings.most_turns = most_turns;
        return settings;
    }

    static std::function<Charts(const std::atomic<bool>&)> job(std::shared_ptr<const LoadResult> chapter,
                                                               sim::SimulationOptions settings) {
        return [chapter = std::move(chapter), settings = std::move(settings)](const std::atomic<bool>& stop) {
            sim::SimulationOptions options = options_for(settings, stop);
            const Time last = plan_whole_run(**chapter, options);
            return Charts{chapter, trace(**chapter, last, options, 4096)};
        };
    }

    std::shared_ptr<const LoadResult> chapter;
    Trace run;
};

} // namespace spawnwell::analysis
