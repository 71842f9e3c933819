#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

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
    rules_.carry(*old, moves);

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

} // namespace spawnwell::detail
