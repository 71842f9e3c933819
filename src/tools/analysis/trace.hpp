#pragma once

#include "tools/analysis/profile.hpp"
#include "tools/sim/play.hpp"

namespace spawnwell::analysis {

// By how much an event changes the objects in use of one prefab. The prefab is null if it changes none.
struct UseChange {
    PrefabId prefab;
    int by = 0;
};
UseChange use_change(const Event& event);

struct PoolTrace {
    Profile in_use;
    std::int64_t peak = 0;
    // When the peak was first reached, and the latest wave number then.
    Time peak_time{};
    std::uint32_t peak_wave = 0;
};

// What one spawner did in one turn.
struct Activity {
    std::uint32_t wave = 0;
    Time first_spawn{};
    Time last_spawn{};
    // When the last of its monsters left, or the run's end.
    Time gone{};
    std::int64_t spawned = 0;
    std::int64_t alive = 0;
};

// One run, as charts need it.
struct Trace {
    sim::ChapterReport report;
    Profile alive;
    // In the order of `report.pools`.
    std::vector<PoolTrace> pools;
    // By SpawnerId, in order of time. Past some thousand turns, the last entry takes in all that follow.
    std::vector<std::vector<Activity>> activities;
};

// Plays a chapter up to and including the time `last`. Each profile gets at most so many slices.
Trace trace(const Chapter& chapter, Time last, const sim::SimulationOptions& options, std::size_t slices);

} // namespace spawnwell::analysis
