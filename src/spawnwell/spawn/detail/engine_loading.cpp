#include "spawnwell/chapter/load.hpp"
#include "spawnwell/spawn/detail/engine.hpp"
#include "spawnwell/spawn/detail/run/memory_needs.hpp"

namespace spawnwell::detail {

Engine::Engine(const Chapter& chapter, SlotTable& table, SchedulerOptions options, Scheduler::Prepare prepare)
    : table_(table), options_(options), prepare_(std::move(prepare)) {
    plan_.is_placeholder = true;
    set_prefab_count(plan_.prefabs.size());
    add_slot();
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
    runs_.lay_out(turn_slots_for(plan_), most_picks());
    fit_to_runs();
    reserve();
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
        runs_.carry(*old, matching, std::max<std::size_t>(turn_slots_for(plan_), runs_.slot_count()), most_picks());
    queue_.carry(matching, moves, runs_.size());
    population_.carry(matching, moves, runs_.size());
    fit_to_runs();
    waves_.carry(*old, matching);
    rules_.carry(*old, moves);

    // The game's constructors run last, so that a throw leaves the schedule whole.
    policies_changed_ = clock_.unsettled = true;
    size_pools(*old, true);
    reserve();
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

// Gives back the plan before it.
std::unique_ptr<Plan> Engine::install(std::unique_ptr<Plan> plan, const PlanMatching& matching) {
    set_prefab_count(plan->prefabs.size());
    inputs_.carry_to(*plan, matching);
    outbox_.carry(matching);
    std::swap(*plan, plan_);
    return plan;
}

std::int64_t Engine::most_picks() const {
    return static_cast<std::int64_t>(objects_made_ahead(plan_, table_) + spare_picks);
}

void Engine::add_slot() {
    runs_.add_slot(most_picks());
    fit_to_runs();
}

void Engine::fit_to_runs() {
    population_.set_run_count(runs_.size());
    queue_.set_run_count(runs_.size());
    waves_.set_slot_count(runs_.slot_count());
}

void Engine::set_prefab_count(std::size_t prefabs) {
    queue_.set_prefab_count(prefabs);
    population_.set_prefab_count(prefabs);
    emitter_.set_prefab_count(prefabs);
}

void Engine::reserve() {
    const std::size_t objects = std::max(objects_made_ahead(plan_, table_), static_cast<std::size_t>(tally_.alive));
    const MemoryNeeds needs(plan_, objects, runs_.slot_count());
    draw_.reserve(needs.members);
    stats_.reserve(names_.stats.size());
    preview_.reserve();
    queue_.reserve(needs.orders, needs.claims, needs.members);
    outbox_.reserve({needs.events, objects, names_.stats.size(), needs.members});
    population_.reserve(objects, needs.bodies);
    emitter_.reserve(needs.members);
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

// After the caps or the pools' policies have changed: every claim and every list for recycling is made anew.
void Engine::refresh_pools() {
    policies_changed_ = false;
    for (std::size_t i = 0; i < plan_.prefabs.size(); ++i) {
        const PrefabId prefab(i);
        queue_.set_policy(prefab, table_.options(prefab));
        queue_.set_free_objects(prefab, table_.room(prefab));
        population_.set_recycles(prefab, queue_.policy(prefab) == WhenEmpty::recycle);
    }
    population_.list_for_recycling();
    for (std::size_t i = 0; i < plan_.prefabs.size(); ++i)
        update_queue(PrefabId(i));
    queue_.claim_all_again(runs_);
    clock_.unsettled = true;
}

void Engine::capacity_changed(PrefabId prefab) {
    if (prefab.index() >= plan_.prefabs.size())
        return;
    policies_changed_ = policies_changed_ || !queue_.has_policy(prefab, table_.options(prefab));
    queue_.set_free_objects(prefab, table_.room(prefab));
    clock_.unsettled = true;
}

} // namespace spawnwell::detail
