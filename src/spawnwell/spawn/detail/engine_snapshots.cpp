#include "spawnwell/chapter/load.hpp"
#include "spawnwell/spawn/detail/engine.hpp"
#include "spawnwell/spawn/detail/snapshot/chapter_bytes.hpp"

namespace spawnwell::detail {

bool Engine::save(std::vector<std::byte>& bytes, bool with_chapter) {
    if (status_.outcome() == Outcome::invalid || emitter_.is_busy() || next_plan_ || outbox_.holds_event_back())
        return false;
    SnapshotData& data = snapshot_;
    data.fingerprint = fingerprint();
    data.seed = values_.seed();
    data.clock = clock_;
    data.counts_are_stale = counts_are_stale_;
    snapshot_pools_.save(data);
    status_.save(data);
    inputs_.save(data);
    waves_.save(data);
    queue_.save(data);
    runs_.save(data);
    outbox_.save(data);
    population_.save(data, plan_);
    squads_.save(data);
    data.turn_starts.assign(values_.turn_starts().entries().begin(), values_.turn_starts().entries().end());
    remembered_.save(data, plan_, names_.stats);
    data.chapter.clear();
    if (with_chapter)
        append_chapter(plan_.chapter, data.chapter);
    encode(data, bytes);
    return true;
}

Restored Engine::restore(std::span<const std::byte> bytes, bool any_name) {
    if (const Restored read = decode(bytes, snapshot_); read != Restored::done)
        return read;
    if (plan_.is_placeholder)
        return Restored::other_chapter;
    if (snapshot_.fingerprint == fingerprint())
        return restore_decoded();
    return snapshot_.chapter.empty() ? Restored::other_chapter : restore_into_edit(bytes, any_name);
}

// Loads the saved chapter, restores it, and reloads this one. All that can be judged is judged before the first step.
Restored Engine::restore_into_edit(std::span<const std::byte> bytes, bool any_name) {
    std::optional<Chapter> saved = read_chapter_bytes(snapshot_.chapter);
    if (!saved || has_errors(check_chapter(*saved)))
        return Restored::damaged;
    const Chapter edited = (next_plan_ ? *next_plan_ : plan_).chapter;
    if (saved->name != edited.name && !any_name)
        return Restored::other_chapter;
    if (const Restored verdict = judge_apart(*saved); verdict != Restored::done)
        return verdict;

    std::vector<std::byte> before;
    save(before, false);
    auto saved_plan = std::make_unique<Plan>(std::move(*saved), table_, names_);
    std::unique_ptr<Plan> edited_plan = make_plan(edited);
    next_plan_.reset();
    start_over(std::move(saved_plan));
    decode(bytes, snapshot_);
    const Restored result = restore_decoded();
    if (result == Restored::done) {
        next_plan_ = std::move(edited_plan);
        apply_reload();
    } else {
        // The game has given no original for one of the saved prefabs.
        start_over(std::move(edited_plan));
        restore(before, false);
    }
    return result;
}

// On a copy of the table's names, so that a refusal leaves not even a name behind.
Restored Engine::judge_apart(const Chapter& saved) {
    SlotTable table;
    for (std::size_t i = 0; i < table_.prefab_count(); ++i)
        table.add_prefab(table_.name(PrefabId(i)));
    KnownNames names;
    const Plan plan(saved, table, names);
    SnapshotPools pools(table, *this);
    if (!pools.find_prefabs(snapshot_, plan))
        return Restored::unknown_prefab;
    if (!is_sound(snapshot_, plan))
        return Restored::damaged;
    return pools.drop_unknown(snapshot_) ? Restored::done : Restored::unknown_prefab;
}

Restored Engine::restore_decoded() {
    SnapshotData& data = snapshot_;
    if (!snapshot_pools_.find_prefabs(data, plan_))
        return Restored::unknown_prefab;
    if (!is_sound(data, plan_))
        return Restored::damaged;

    migrate(data, plan_);
    const std::optional<std::size_t> dropped = snapshot_pools_.drop_unknown(data);
    if (!dropped)
        return Restored::unknown_prefab;
    const std::size_t not_spared =
        snapshot_pools_.fit_to_table(data, [this](PrefabId prefab) { return pools_.is_own(prefab); });

    // If the game's constructors throw from here on, nothing runs until a chapter or a snapshot is given again.
    clear_parts();
    data.table.apply(table_);
    set_prefab_count(table_.prefab_count());
    plan_.prefabs.resize(table_.prefab_count());
    restore_parts(data);
    report_lost(*dropped, not_spared);
    return Restored::done;
}

void Engine::report_lost(std::size_t own, std::size_t others) {
    status_.forget(Code::monsters_lost, Severity::warning);
    if (own == 0 && others == 0)
        return;
    Report report;
    if (own > 0) {
        report.add(Code::monsters_lost, plan_.chapter.place,
                   join("the restore has left out ", own, " of the saved monsters, whose prefab a reload had removed"));
    }
    if (others > 0) {
        report.add(Code::monsters_lost, plan_.chapter.place,
                   join("the restore needed the slots of ", others,
                        " of another scheduler's monsters, which leave as escaped"),
                   "Restore both from saves of one moment, or give each its own pools.");
    }
    status_.add(report);
}

std::uint64_t Engine::fingerprint() {
    if (!plan_.fingerprint)
        plan_.fingerprint = fingerprint_of(plan_, table_, names_);
    return *plan_.fingerprint;
}

// With no events: the state that is left behind never happened.
void Engine::clear_parts() {
    status_.set_outcome(Outcome::invalid);
    status_.forget(Code::over_limit, Severity::error);
    next_plan_.reset();
    emitter_.end();
    population_.clear();
    outbox_.clear();
    queue_.clear();
    squads_.clear();
    values_.turn_starts().clear();
    waves_.clear();
    runs_.clear();
    tally_.spawner_visits = 0;
}

void Engine::restore_parts(SnapshotData& data) {
    for (const SnapshotData::OpenTurn& turn : data.turns) {
        while (turn.slot >= runs_.slot_count())
            add_slot();
    }
    clock_ = data.clock;
    counts_are_stale_ = data.counts_are_stale;
    values_.set_seed(data.seed);
    for (const TurnStarts::Entry& turn : data.turn_starts)
        values_.turn_starts().set(turn.wave, turn.start);
    squads_.restore(data);
    inputs_.restore(data);
    waves_.restore(data);
    runs_.restore(data);
    queue_.restore(data);
    outbox_.restore(data);
    population_.restore(data, plan_);
    if (options_.remembers_stats)
        remembered_.restore(data, plan_, names_.stats);
    for (const SnapshotData::Monster& monster : data.monsters)
        add_alive(monster.origin, 1);
    queue_.for_each_pending([this](Index order) { add_alive(queue_[order].origin, queue_[order].count); });
    refresh_pools();
    runs_.restore_population_change(data);
    // For its grants, which `status` reads.
    queue_.first_that_fits();

    // What is due just now has entered the queue, so no timer is left to wake the clock for it.
    const auto is_due_now = [this](const SnapshotData::Entry& entry) { return entry.rank.due == clock_.now.count(); };
    clock_.unsettled = data.clock.unsettled || std::any_of(data.entries.begin(), data.entries.end(), is_due_now);
    status_.restore(data);
}

} // namespace spawnwell::detail
