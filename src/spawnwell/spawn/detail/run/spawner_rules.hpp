#pragma once

#include "spawnwell/spawn/detail/run/count_all_runs.hpp"
#include "spawnwell/spawn/detail/run/prefab_draw.hpp"
#include "spawnwell/spawn/detail/run/spawn_queue.hpp"
#include "spawnwell/spawn/detail/run/spawner_runs.hpp"

namespace spawnwell::detail {

// The format's rules for one spawner: when it starts, stops and is dead, and what it orders from the queue.
// It has no state of its own. No order of the run that a call is for may be on its way out.
class SpawnerRules {
public:
    struct Parts {
        const Clock& clock;
        const Tally& tally;
        const GameInputs& inputs;
        ChapterStatus& status;
        ValueReader& values;
        PrefabDraw& draw;
        SpawnerRuns& runs;
        SpawnQueue& queue;
        CountAllRuns& count_all;
    };

    explicit SpawnerRules(const Parts& parts)
        : clock_(parts.clock), tally_(parts.tally), inputs_(parts.inputs), status_(parts.status), values_(parts.values),
          draw_(parts.draw), runs_(parts.runs), queue_(parts.queue), count_all_(parts.count_all) {}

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
    // Gives `first` of the queue, which may be `none`, unless a spawner that is served on demand comes before it.
    SPAWNWELL_DETAIL_APART Index first_with_on_demand(Index first);
    // Parked orders that have a point are due at their next retry: after a reload, or once these spawners have one.
    void wake_parked();
    void wake_parked(std::span<const Index> spawners);
    // After a cap or a pool has shrunk, so that no batch waits for what can never be.
    SPAWNWELL_DETAIL_APART void shrink_batches();

    // Takes its orders out of the queue, but for one that is on its way out, which may be `none`.
    void start_rest(Index run, Index emitting);
    // For a run that rests: all that it waits for is due so much later.
    void put_off(Index run, Time by);
    void end_rest(Index run);

    // After the game has set a variable or a keep.
    void read_amounts(Index run);
    SPAWNWELL_DETAIL_APART void read_keep(Index run);

private:
    void open_run(Index run, Random random);
    template <class Visit>
    void for_each_order(Index run, Visit visit) const {
        if (queue_.of_run(run).batch != none)
            visit(queue_.of_run(run).batch);
        queue_.for_each(queue_.of_run(run).reservations, visit);
    }
    void wake(Index run);
    void carry_reservations(Index run, const SpawnerPlan& old, std::span<const Index> choices);
    void carry_amounts(Index run, const SpawnerPlan& old, std::span<const Index> choices);
    void carry_run(Index run, const SpawnerPlan& old);
    SPAWNWELL_DETAIL_APART void judge_start(Index run);
    SPAWNWELL_DETAIL_APART void finish_spawning(Index run);
    SPAWNWELL_DETAIL_APART void retry(Index order, std::int64_t refusals);
    // True if it has cut the run's batch.
    bool shrink_batch(Run& run);
    // Cuts the batch's drawn picks down to so many.
    static void put_back_picks(Run& run, std::int64_t kept);
    SPAWNWELL_DETAIL_APART void cancel(Index reservation);
    void work_keep(Index run);
    void work_batches(Index run);
    SPAWNWELL_DETAIL_APART void make_batch(Index run);

    const Clock& clock_;
    const Tally& tally_;
    const GameInputs& inputs_;
    ChapterStatus& status_;
    ValueReader& values_;
    PrefabDraw& draw_;
    SpawnerRuns& runs_;
    SpawnQueue& queue_;
    CountAllRuns& count_all_;
};

} // namespace spawnwell::detail
