#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

namespace {

bool offers(const SpawnerPlan& spawner, PrefabId prefab) {
    return std::find(spawner.prefabs.begin(), spawner.prefabs.end(), prefab) != spawner.prefabs.end();
}

} // namespace

bool Engine::reload(const Chapter& chapter) {
    std::unique_ptr<Plan> plan = make_plan(chapter);
    if (!plan)
        return false;
    next_plan_ = std::move(plan);
    if (!emitter_.is_busy())
        apply_reload();
    return true;
}

void Engine::apply_reload() {
    if (!status_.is_running())
        return start_over(std::move(next_plan_));
    std::unique_ptr<Plan> next = std::move(next_plan_);
    const PlanMatching matching(plan_, *next);
    retire_unmatched(matching, *next);

    const std::unique_ptr<Plan> old = install(std::move(next), matching);
    const std::vector<RunMove> moves =
        runs_.carry(*old, matching, std::max<std::size_t>(slots_for_plan(), runs_.slot_count()), most_picks());
    queue_.carry(matching, moves, runs_.size());
    population_.carry(matching, moves, runs_.size());
    fit_to_runs();
    waves_.carry(*old, matching);
    carry_runs(*old, moves);

    // The game's constructors run last, so that a throw leaves the schedule whole.
    policies_changed_ = clock_.unsettled = true;
    size_pools(*old, true);
    make_room();
    refresh_pools();
}

// Under the old plan, so that all that is left has a place in the new one.
void Engine::retire_unmatched(const PlanMatching& matching, const Plan& next) {
    for (std::size_t i = waves_.running().size(); i-- > 0;) {
        if (matching.lists[waves_[waves_.running()[i]].list] == none)
            end_turn(waves_.running()[i], false);
    }
    for (Index run = 0; run < runs_.size(); ++run) {
        if (runs_[run].phase != Run::Phase::unused && matching.spawners[runs_[run].spawner] == none) {
            halt(run);
            orphan(run);
        }
    }
    queue_.for_each_children([&](Index order) {
        if (!next.has(queue_[order].prefab))
            drop_children(order, queue_[order].count);
    });
}

// Slot by slot, the runs that were moved go on, and those of new spawners start.
void Engine::carry_runs(const Plan& old, std::span<const RunMove> moves) {
    for (Index slot = 0; slot < runs_.slot_count(); ++slot) {
        if (waves_[slot].list == none)
            continue;
        for (; !moves.empty() && runs_[moves.front().to].turn_slot == slot; moves = moves.subspan(1))
            carry_run(moves.front().to, old.spawners[moves.front().old_spawner]);
        for (auto [run, end] = runs_.in_slot(slot); run < end; ++run) {
            if (runs_[run].phase == Run::Phase::unused)
                open_run(run, values_.stream_of(runs_[run]));
        }
        runs_.count_conditions(slot);
    }
}

void Engine::carry_run(Index run, const SpawnerPlan& old) {
    Run& own = runs_[run];
    const SpawnerPlan& plan = *own.plan;
    const Spawner& source = *plan.source;
    const std::int64_t old_amount = own.amount;
    const std::int64_t old_batch_size = own.batch_size;
    if (source.budget.has_value() != old.source->budget.has_value())
        own.used = own.released * plan.cheapest_pick;
    read_amounts(run);
    if (!std::is_permutation(own.deck.begin(), own.deck.end(), plan.points.begin(), plan.points.end())) {
        own.deck = plan.points;
        own.dealt = 0;
    }

    queue_.for_each(queue_.of_run(run).reservations, [&](Index order) {
        if (!source.keep || !offers(plan, queue_[order].prefab))
            queue_.remove(order);
    });
    const bool same_batch = !source.keep && plan.prefabs == old.prefabs && plan.draws_picks == old.draws_picks &&
                            own.amount == old_amount && own.batch_size == old_batch_size;
    if (queue_.of_run(run).batch != none && !same_batch)
        queue_.remove(queue_.of_run(run).batch);

    // A count that was raised brings a finished spawner back.
    if (own.phase == Run::Phase::spawned && !own.was_stopped && own.amount > old_amount && own.amount > own.used) {
        own.phase = own.released > 0 ? Run::Phase::running : Run::Phase::waiting;
        own.is_dead = false;
    }
    if (own.phase == Run::Phase::delayed)
        values_.time_start(own);
    if (own.phase == Run::Phase::running && !source.keep && queue_.of_run(run).batch == none && own.batches_out > 0) {
        values_.time_next_batch(own);
        own.due = std::max(own.due, clock_.now);
    }
    runs_.touch(run);
}

} // namespace spawnwell::detail
