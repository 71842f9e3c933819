#pragma once

#include "spawnwell/spawn/detail/run/prefab_draw.hpp"
#include "spawnwell/spawn/detail/run/spawn_queue.hpp"
#include "spawnwell/spawn/detail/run/spawner_runs.hpp"

namespace spawnwell::detail {

// The format's rules for one spawner: when it starts, stops and is dead, and what it orders from the queue.
// It has no state of its own. No order of the run that a call is for may be on its way out.
class SpawnerRules {
public:
    struct Parts {
        const Plan& plan;
        const Clock& clock;
        const Tally& tally;
        const GameInputs& inputs;
        ChapterStatus& status;
        ValueReader& values;
        PrefabDraw& draw;
        SpawnerRuns& runs;
        SpawnQueue& queue;
    };

    explicit SpawnerRules(const Parts& parts)
        : plan_(parts.plan), clock_(parts.clock), tally_(parts.tally), inputs_(parts.inputs), status_(parts.status),
          values_(parts.values), draw_(parts.draw), runs_(parts.runs), queue_(parts.queue) {}

    // Starts the runs of a turn.
    void open_turn(Index slot, const Turn& turn);
    // Starts it afresh with new draws. It keeps its monsters.
    void restart(Index run);
    // Its batch and its reservations lapse.
    void halt(Index run);
    // After a reload: the runs that were moved go on under their new spawners, and the others start.
    void carry(const Plan& old, std::span<const RunMove> moves);

    // True if `untilDead` or `untilSignal` has stopped it just now.
    bool stop_if_due(Index run);
    // Moves it on to the phase that it has reached. True if it has died just now.
    bool judge(Index run);
    // A running one reserves and cancels, or makes its next batch.
    void work(Index run);
    // The order has come out but for so many picks, which are tried again.
    void after_emitting(Index order, std::int64_t refusals);

    // After the game has set a variable or a keep.
    void read_amounts(Index run);
    SPAWNWELL_DETAIL_APART void read_keep(Index run);

private:
    void open_run(Index run, Random random);
    void carry_run(Index run, const SpawnerPlan& old);
    SPAWNWELL_DETAIL_APART void judge_start(Index run);
    SPAWNWELL_DETAIL_APART void finish_spawning(Index run);
    void work_keep(Index run);
    SPAWNWELL_DETAIL_APART void work_batches(Index run);
    SPAWNWELL_DETAIL_APART void make_batch(Index run);

    const Plan& plan_;
    const Clock& clock_;
    const Tally& tally_;
    const GameInputs& inputs_;
    ChapterStatus& status_;
    ValueReader& values_;
    PrefabDraw& draw_;
    SpawnerRuns& runs_;
    SpawnQueue& queue_;
};

} // namespace spawnwell::detail
