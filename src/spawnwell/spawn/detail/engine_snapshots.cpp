#include "spawnwell/spawn/detail/engine.hpp"

namespace spawnwell::detail {

bool Engine::save(std::vector<std::byte>& bytes) {
    if (status_.outcome() == Outcome::invalid || emitter_.is_busy() || next_plan_ || outbox_.holds_event_back())
        return false;
    SnapshotData& data = snapshot_;
    data.fingerprint = fingerprint();
    data.seed = values_.seed();
    data.clock = clock_;
    data.counts_are_stale = counts_are_stale_;
    save_pools(data, table_);
    status_.save(data);
    inputs_.save(data);
    waves_.save(data);
    queue_.save(data);
    runs_.save(data);
    outbox_.save(data);
    population_.save(data, plan_);
    encode(data, bytes);
    return true;
}

Restored Engine::restore(std::span<const std::byte> bytes) {
    SnapshotData& data = snapshot_;
    if (const Restored read = decode(bytes, data); read != Restored::done)
        return read;
    if (data.fingerprint != fingerprint() || plan_.is_placeholder)
        return Restored::other_chapter;
    if (const Restored found = find_prefabs(data, table_); found != Restored::done)
        return found;
    if (!is_sound(data, plan_))
        return Restored::damaged;

    // If the game's constructors throw from here on, nothing runs until a chapter or a snapshot is given again.
    clear_parts();
    data.table.apply(table_);
    set_prefab_count(table_.prefab_count());
    plan_.prefabs.resize(table_.prefab_count());
    restore_parts(data);
    return Restored::done;
}

std::uint64_t Engine::fingerprint() {
    if (!plan_.fingerprint)
        plan_.fingerprint = fingerprint_of(plan_, table_, names_);
    return *plan_.fingerprint;
}

// With no events: the state that is left behind never happened.
void Engine::clear_parts() {
    status_.set_outcome(Outcome::invalid);
    status_.forget_limits();
    next_plan_.reset();
    emitter_.end();
    population_.clear();
    outbox_.clear();
    queue_.clear();
    waves_.clear();
    runs_.clear();
    tally_.spawner_visits = 0;
}

void Engine::restore_parts(const SnapshotData& data) {
    for (const SnapshotData::OpenTurn& turn : data.turns) {
        while (turn.slot >= runs_.slot_count())
            add_slot();
    }
    clock_ = data.clock;
    counts_are_stale_ = data.counts_are_stale;
    values_.set_seed(data.seed);
    inputs_.restore(data);
    waves_.restore(data);
    runs_.restore(data);
    queue_.restore(data);
    outbox_.restore(data);
    population_.restore(data, plan_);
    for (const SnapshotData::Monster& monster : data.monsters)
        add_alive(monster.origin, 1);
    queue_.for_each_children([this](Index order) { add_alive(queue_[order].origin, queue_[order].count); });
    refresh_pools();
    // For its grants, which `status` reads.
    queue_.first_that_fits();

    // What is due just now has entered the queue, so no timer is left to wake the clock for it.
    const auto is_due_now = [this](const SnapshotData::Entry& entry) { return entry.rank.due == clock_.now.count(); };
    clock_.unsettled = data.clock.unsettled || std::any_of(data.entries.begin(), data.entries.end(), is_due_now);
    status_.restore(data);
}

} // namespace spawnwell::detail
