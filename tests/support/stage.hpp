#pragma once

#include "spawnwell/chapter/load.hpp"
#include "spawnwell/spawn/scheduler.hpp"
#include "tools/sim/play.hpp"

namespace spawnwell::test {

// Chapters in tests are written without their braces, and with ' for ".
std::string json_of(std::string_view keys);

// Throws with the diagnostics if it does not load.
Chapter chapter_of(std::string_view keys);

// As "0 A, 1.5 B; finished 4": every spawn, then the outcome and its time.
std::string schedule_of(const Chapter& chapter, const sim::SimulationOptions& options = {}, double seconds = 1000);
std::string schedule_of(std::string_view keys, const sim::SimulationOptions& options = {}, double seconds = 1000);

// The first of the scheduler's invariants that is broken. Empty if there is none.
std::string broken_invariant(const Scheduler& scheduler);

// A Scheduler with no objects, in the hands of a test that plays the game's part.
class Stage {
public:
    using Watcher = std::function<void(const Event&)>;

    explicit Stage(std::string_view keys, SchedulerOptions options = {}) : director(chapter_of(keys), table, options) {}

    // Gives the spawns and leaves of that time, as "0 A, 1 -A died".
    std::string run(double seconds, const Watcher& watch = {});
    // Reports the deaths of the oldest that are alive, of one prefab or of all.
    void kill(std::size_t count = SIZE_MAX, std::string_view prefab = {});

    [[nodiscard]] std::int64_t alive() const { return director.tally().alive; }
    [[nodiscard]] SpawnerStatus status(std::string_view spawner) const {
        return director.status(director.find_spawner(spawner));
    }
    [[nodiscard]] PoolCounts pool(std::string_view prefab) const { return table.counts(table.find(prefab)); }

    SlotTable table;
    Scheduler director;

    std::vector<Spawn> spawns;
};

} // namespace spawnwell::test
