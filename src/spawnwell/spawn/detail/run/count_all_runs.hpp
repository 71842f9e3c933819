#pragma once

#include "spawnwell/spawn/detail/run/spawn_queue.hpp"
#include "spawnwell/spawn/detail/run/wave_progress.hpp"

namespace spawnwell::detail {

// Sorts the running spawners that have `countAll`, so that a spawn or a death need not visit them all.
//
// A reservation that is due at once, draws nothing, sets nothing aside and cannot be refused either spawns or is
// cancelled within its instant. A spawner whose reservations are all like that makes none. It is served on demand: when
// it is below its keep and first in line, it gets one that spawns at once.
class CountAllRuns {
public:
    CountAllRuns(const Plan& plan, const GameInputs& inputs, const SpawnerRuns& runs, const WaveProgress& waves,
                 const SpawnQueue& queue, bool offers)
        : plan_(plan), inputs_(inputs), runs_(runs), waves_(waves), queue_(queue), offers_(offers) {}

    // For all the runs that there are.
    void reserve();
    // After such a run has started or stopped, or its keep, its points or its pool's policy has changed.
    void invalidate() { is_stale_ = true; }

    // After its rest has begun or ended.
    void note_rest(Index run);

    // Whether this running one needs no reservations.
    bool is_on_demand(Index run);
    // Those that do, and so must be looked at after each change of population.
    std::span<const Index> reserving();
    // The first in the queue's order of those on demand whose keep is above `alive`, or `none`.
    Index first_below_keep(std::int64_t alive);

private:
    [[nodiscard]] bool needs_no_reservations(Index run) const;
    [[nodiscard]] std::int64_t keep_of(Index run) const {
        return inputs_.is_resting(runs_[run].spawner) ? 0 : runs_[run].keep;
    }
    void sort_if_stale();

    const Plan& plan_;
    const GameInputs& inputs_;
    const SpawnerRuns& runs_;
    const WaveProgress& waves_;
    const SpawnQueue& queue_;
    bool offers_;
    bool is_stale_ = true;
    std::vector<Index> reserving_;
    // In the queue's order.
    std::vector<Index> on_demand_;
    // A binary tree from index 1, whose leaves are their keeps. Each other node has the higher of its two children.
    std::vector<std::int64_t> highest_keeps_;
    // By run: its place in `on_demand_`, or `none`.
    std::vector<Index> places_;
};

} // namespace spawnwell::detail
