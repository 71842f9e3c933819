#include "spawnwell/chapter/load.hpp"
#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

Engine::Engine(const Chapter& chapter, SlotTable& table, SchedulerOptions options, Scheduler::Prepare prepare)
    : table_(table), options_(options), prepare_(std::move(prepare)) {
    install(std::make_unique<Plan>(Chapter{}, table_, names_), PlanMatching(plan_));
    plan_.is_placeholder = true;
    lay_out_runs();
    change_chapter(chapter);
}

std::unique_ptr<Plan> Engine::make_plan(const Chapter& chapter) {
    status_.set_diagnostics(check_chapter(chapter));
    return has_errors(status_.diagnostics()) ? nullptr : std::make_unique<Plan>(chapter, table_, names_);
}

bool Engine::change_chapter(const Chapter& chapter) {
    std::unique_ptr<Plan> plan = make_plan(chapter);
    if (!plan)
        return false;
    next_plan_.reset();
    start_over(std::move(plan));
    return true;
}

void Engine::start_over(std::unique_ptr<Plan> plan) {
    stop_everything();
    // If a constructor or an allocation throws from here on, nothing runs until a chapter is given again.
    status_.set_outcome(Outcome::invalid);

    const std::unique_ptr<Plan> old = install(std::move(plan), PlanMatching(plan_));
    size_pools(*old, false);
    lay_out_runs();
    make_room();
    begin();
}

void Engine::restart(std::optional<std::uint64_t> seed) {
    values_.set_seed(seed.value_or(values_.seed()));
    if (next_plan_)
        return start_over(std::move(next_plan_));
    if (status_.outcome() == Outcome::invalid)
        return;
    stop_everything();
    status_.forget_limits();
    begin();
}

// Gives back the plan before it.
std::unique_ptr<Plan> Engine::install(std::unique_ptr<Plan> plan, const PlanMatching& matching) {
    set_prefab_count(plan->prefabs.size());
    inputs_.carry_to(*plan, matching);
    outbox_.carry(matching);
    std::swap(*plan, plan_);

    return plan;
}

void Engine::size_pools(const Plan& old, bool is_reload) {
    std::vector<Stat> stats;
    for (std::size_t i = 0; i < plan_.prefabs.size() && options_.sizes_pools; ++i) {
        const PrefabId id(i);
        const PrefabPlan& prefab = plan_.prefabs[i];
        if (!plan_.has(id)) {
            if (old.has(id))
                TableAccess::remove_prefab(table_, id);
            continue;
        }
        if (prepare_) {
            stats.clear();
            for (const StatPlan& stat : prefab.stats) {
                const Bounds range = bounds(*stat.value, {{0, 0}, {0, 0}, inputs_.variables()});
                stats.push_back({stat.id, range.low / 2 + range.high / 2});
            }
            prepare_({id, prefab.source->name, {stats, names_.stats}, prefab.source->data});
        }
        // An edit elsewhere in the file must not shrink a pool that has grown.
        if (is_reload && old.has(id) && old.prefabs[i].options == prefab.options &&
            old.prefabs[i].has_pool == prefab.has_pool)
            continue;
        PoolOptions options = prefab.options;
        options.warm_up = options_.warm_up;
        if (prefab.has_pool)
            table_.create_pool(id, options);
        else
            TableAccess::remove_pool(table_, id, options);
    }
}

void Engine::stop_everything() {
    while (!waves_.running().empty())
        end_turn(waves_.running().front(), false);
    if (runs_.is_open(0))
        end_turn(0, false);
    clear_all(false);
    waves_.cancel_upcoming();
}

void Engine::begin() {
    status_.set_outcome(Outcome::running);
    clock_.rewind();
    status_.start_instant();
    inputs_.clear();
    // The old chapter's monsters hold their objects until their events are read, and must not count as this one's peak.
    counts_are_stale_ = options_.sizes_pools;

    population_.clear_tallies();
    tally_.spawner_visits = 0;
    refresh_pools();
    waves_.start_chapter();
    rules_.open_turn(0, waves_[0]);
}

} // namespace spawnwell::detail
