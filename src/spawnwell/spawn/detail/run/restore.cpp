#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

Restored Engine::restore(std::span<const std::byte> bytes) {
    SnapshotData& data = data_;
    if (const Restored read = decode(bytes, data); read != Restored::done)
        return read;
    if (data.fingerprint != fingerprint() || plan_.is_placeholder)
        return Restored::other_chapter;
    if (const Restored found = find_prefabs(data); found != Restored::done)
        return found;
    if (!is_sound(data, plan_))
        return Restored::damaged;

    // If the game's constructors throw from here on, nothing runs until a chapter or a snapshot is given again.
    forget_everything();
    data.table.apply(table_);
    set_prefab_count(table_.prefab_count());
    plan_.prefabs.resize(table_.prefab_count());
    inputs_.restore(data);
    restore_turns(data);
    population_.restore(data, plan_);
    for (const SnapshotData::Monster& monster : data.monsters)
        add_alive(monster.origin, 1);
    restore_entries(data);
    refresh_pools();
    restore_clock(data);
    return Restored::done;
}

// Gives each of the data's pools the id that its name has here.
Restored Engine::find_prefabs(SnapshotData& data) const {
    auto& known = data.known_names;
    known.clear();
    for (std::size_t i = 0; i < table_.prefab_count(); ++i)
        known.emplace_back(Hash().add(table_.name(PrefabId(i))).value(), PrefabId(i));
    std::sort(known.begin(), known.end());
    if (data.pools.size() != data.table.pools.size())
        return Restored::damaged;
    for (std::size_t i = 0; i < data.pools.size(); ++i) {
        const auto found = std::lower_bound(known.begin(), known.end(), std::pair(data.pools[i].name, PrefabId(0)));
        const bool is_known =
            found != known.end() && found->first == data.pools[i].name && TableAccess::can_make(table_, found->second);
        // Taken out of the list, so that no two pools get one id.
        data.table.pools[i].prefab = is_known ? std::exchange(found->second, {}) : PrefabId{};
    }
    const auto has_no_prefab = [&](const TableSnapshot::Slot& slot) {
        return slot.pool < data.pools.size() && !data.table.pools[slot.pool].prefab;
    };
    return std::any_of(data.table.slots.begin(), data.table.slots.end(), has_no_prefab) ? Restored::unknown_prefab
                                                                                        : Restored::done;
}

// With no events: the state that is left behind never happened.
void Engine::forget_everything() {
    status_.set_outcome(Outcome::invalid);
    emitter_.end();
    next_plan_.reset();
    population_.clear();

    queue_.clear();

    runs_.clear();
    waves_.clear();

    outbox_.clear();

    tally_.spawner_visits = 0;

    status_.forget_limits();
}

void Engine::restore_turns(const SnapshotData& data) {
    for (const SnapshotData::OpenTurn& turn : data.turns) {
        while (turn.slot >= runs_.slot_count())
            add_slot();
    }
    waves_.restore(data);
    runs_.restore(data);
}

void Engine::restore_entries(const SnapshotData& data) {
    clock_.now = data.clock.now;
    queue_.restore(data);
    queue_.for_each_children([this](Index order) { add_alive(queue_[order].origin, queue_[order].count); });
}

void Engine::restore_clock(const SnapshotData& data) {

    clock_ = data.clock;

    counts_are_stale_ = data.counts_are_stale;

    // What is due just now has entered the queue, so no timer is left to wake the clock for it.
    const auto is_due_now = [this](const SnapshotData::Entry& entry) { return entry.rank.due == clock_.now.count(); };
    clock_.unsettled = clock_.unsettled || std::any_of(data.entries.begin(), data.entries.end(), is_due_now);
    // For its grants, which `status` reads.
    queue_.first_that_fits();
    values_.set_seed(data.seed);
    status_.restore(data);

    outbox_.restore(data);
}

} // namespace spawnwell::detail
