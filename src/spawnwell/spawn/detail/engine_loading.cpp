#include "spawnwell/chapter/load.hpp"
#include "spawnwell/spawn/detail/engine.hpp"
#include "spawnwell/spawn/detail/run/memory_needs.hpp"

namespace spawnwell::detail {

Engine::Engine(const Chapter& chapter, SlotTable& table, SchedulerOptions options, Scheduler::Prepare prepare)
    : table_(table), options_(options), pools_(plan_, table_, *this, names_, inputs_, options_, std::move(prepare)) {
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
    pools_.follow_plan(*old, false);
    report_options();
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
    status_.forget(Code::over_limit, Severity::error);
    begin();
}

void Engine::begin() {
    status_.set_outcome(Outcome::running);
    clock_.rewind();
    status_.start_instant();
    inputs_.clear();
    values_.turn_starts().clear();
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
    // The waits are about to be read again, as from now.
    for (Index spawner = 0; spawner < plan_.spawners.size(); ++spawner) {
        if (inputs_.is_resting(spawner))
            put_off_resting(spawner);
    }
    retire_unmatched(matching, *next);

    const std::unique_ptr<Plan> old = install(std::move(next), matching);
    const std::vector<RunMove> moves =
        runs_.carry(*old, matching, std::max<std::size_t>(turn_slots_for(plan_), runs_.slot_count()), most_picks());
    queue_.carry(matching, moves, runs_.size());
    population_.carry(matching, moves, runs_.size());
    fit_to_runs();
    waves_.carry(*old, matching);
    for (const Index slot : waves_.running())
        note_turn_start(slot);
    rules_.carry(*old, moves);

    // The game's constructors run last, so that a throw leaves the schedule whole.
    policies_changed_ = clock_.unsettled = true;
    reserve();
    rules_.wake_parked();
    pools_.follow_plan(*old, true);
    report_options();
    reserve();
    refresh_pools();
}

// Under the old plan, so that all that is left has a place in the new one.
void Engine::retire_unmatched(const PlanMatching& matching, const Plan& next) {
    for (std::size_t i = waves_.running().size(); i-- > 0;) {
        if (matching.lists[waves_[waves_.running()[i]].list] == none)
            end_turn(waves_.running()[i], EndedBy::skipped);
    }
    for (Index run = 0; run < runs_.size(); ++run) {
        if (runs_[run].phase != Run::Phase::unused && matching.spawners[runs_[run].spawner] == none) {
            halt(run);
            orphan(run);
        }
    }
    queue_.for_each_pending([&](Index order) {
        if (!next.has(queue_[order].pick.prefab))
            drop_pending(order, queue_[order].count);
    });
}

// Gives back the plan before it.
std::unique_ptr<Plan> Engine::install(std::unique_ptr<Plan> plan, const PlanMatching& matching) {
    set_prefab_count(plan->prefabs.size());
    inputs_.carry_to(*plan, matching);
    outbox_.carry(matching);
    std::swap(*plan, plan_);
    names_.stats.set_chapter(plan_.has_stat);
    return plan;
}

std::int64_t Engine::most_picks() const {
    return picks_to_reserve(plan_, objects_made_ahead(plan_, table_));
}

void Engine::add_slot() {
    runs_.add_slot(most_picks());
    fit_to_runs();
}

void Engine::fit_to_runs() {
    population_.set_run_count(runs_.size());
    queue_.set_run_count(runs_.size());
    waves_.set_slot_count(runs_.slot_count());
    count_all_.reserve();
}

void Engine::set_prefab_count(std::size_t prefabs) {
    queue_.set_prefab_count(prefabs);
    population_.set_prefab_count(prefabs);
    emitter_.set_prefab_count(prefabs);
}

void Engine::reserve() {
    const std::size_t objects = std::max(objects_made_ahead(plan_, table_), static_cast<std::size_t>(tally_.alive));
    const MemoryNeeds needs(plan_, objects, runs_.slot_count());
    draw_.reserve();
    squads_.reserve(needs.kept_squads);
    values_.turn_starts().reserve(needs.turn_starts);
    stats_.reserve(names_.stats.size());
    preview_.reserve();
    queue_.reserve(needs.orders, needs.claims, needs.members);
    const std::size_t all_objects = std::max(objects, objects_of_all_pools(table_));
    outbox_.reserve({all_objects * 2 + needs.other_events, all_objects, names_.stats.size(), needs.members});
    emitter_.reserve(needs.members);
    fit_to_games_objects(all_objects);
    if (options_.remembers_stats)
        remembered_.reserve(plan_, std::max<std::size_t>(all_objects, TableAccess::slot_count(table_)), needs.orders);
}

void Engine::report_options() {
    Report report;
    pools_.report(report);
    if (options_.object_events && !outbox_.sends_object_changes()) {
        report.add(
            Code::option_ignored, {},
            "object_events is ignored, since the table has objects or belongs to a PoolManager or another scheduler",
            "Give the scheduler a new SlotTable.");
    }
    status_.forget(Code::option_ignored, Severity::warning);
    status_.forget(Code::shared_pool, Severity::warning);
    status_.add(report);
}

// At the first step of a chapter.
void Engine::start_counts() {
    clock_.has_begun = true;
    if (std::exchange(counts_are_stale_, false))
        pools_.reset_counts();
    if (pools_.lacked_originals())
        report_options();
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
    if (plan_.has_prefab_caps) {
        caps_.forget_alive();
        for (std::size_t i = 0; i < plan_.prefabs.size(); ++i)
            queue_.count_living(PrefabId(i), 0);
        population_.for_each([this](const MonsterRecord& record) {
            if (record.is_alive())
                queue_.count_living(record.prefab, 1);
        });
    }
    rules_.shrink_batches();
    queue_.claim_all_again(runs_);
    count_all_.invalidate();
    runs_.note_population_change();
    clock_.unsettled = true;
}

void Engine::capacity_changed(PrefabId prefab) {
    if (!plan_.has(prefab) && table_.has_pool(prefab)) [[unlikely]] {
        const std::size_t size = table_.options(prefab).size;
        fit_to_games_objects(table_.object_count() + size - std::min(size, table_.counts(prefab).all));
    }
    if (prefab.index() >= plan_.prefabs.size())
        return;
    policies_changed_ = policies_changed_ || !queue_.has_policy(prefab, table_.options(prefab));
    queue_.set_free_objects(prefab, table_.room(prefab));
    clock_.unsettled = true;
}

void Engine::table_gone() {
    emitter_.end();
    outbox_.detach();
    population_.detach();
    has_table_ = false;
}

void Engine::abort_without_table() {
    std::fputs(
        "spawnwell: a scheduler was used after its PoolManager or SlotTable was destroyed; the pools must outlive it\n",
        stderr);
    std::abort();
}

} // namespace spawnwell::detail
