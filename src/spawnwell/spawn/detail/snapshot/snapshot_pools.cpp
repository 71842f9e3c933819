#include "spawnwell/spawn/detail/snapshot/snapshot_pools.hpp"

#include "spawnwell/pool/detail/table_access.hpp"

namespace spawnwell::detail {

namespace {

std::uint64_t name_hash(const SlotTable& table, PrefabId prefab) {
    return Hash().add(table.name(prefab)).value();
}

// Its generation once whatever is in it has been released.
std::uint32_t released(std::uint32_t generation) {
    return generation + (is_in_use(generation) ? 1 : 0);
}

bool is_unused(const TableSnapshot::Slot& slot) {
    return !is_in_use(slot.generation) && slot.generation != last_generation;
}

} // namespace

bool SnapshotPools::list_others() {
    bool has_any = false;
    others_.clear();
    TableAccess::for_each_watcher(table_, [&](const SlotWatcher& watcher) {
        if (&watcher != &self_) {
            has_any = true;
            watcher.list_slots(others_);
        }
    });
    return has_any;
}

void SnapshotPools::save(SnapshotData& data) {
    data.table.take(table_);
    data.pools.clear();
    for (std::size_t i = 0; i < table_.prefab_count(); ++i)
        data.pools.push_back({name_hash(table_, PrefabId(i)), {}});
    if (!list_others())
        return;
    for (const SlotHandle monster : others_) {
        TableSnapshot::Slot& slot = data.table.slots[monster.index()];
        slot.generation = released(slot.generation);
        if (slot.pool != no_index && (!data.table.pools[slot.pool].open || !is_unused(slot)))
            slot.pool = no_index;
    }
    relist(data.table);
}

bool SnapshotPools::find_prefabs(SnapshotData& data, const Plan& plan) {
    known_names_.clear();
    for (std::size_t i = 0; i < table_.prefab_count(); ++i)
        known_names_.emplace_back(name_hash(table_, PrefabId(i)), PrefabId(i));
    std::sort(known_names_.begin(), known_names_.end());
    places_.assign(table_.prefab_count(), none);
    for (Index i = 0; i < data.table.pools.size(); ++i) {
        const std::uint64_t name = i < data.pools.size() ? data.pools[i].name : 0;
        const auto found = std::lower_bound(known_names_.begin(), known_names_.end(), std::pair(name, PrefabId(0)));
        // No two pools get one id.
        const bool is_known = found != known_names_.end() && found->first == name &&
                              places_[found->second.index()] == none && TableAccess::can_make(table_, found->second);
        data.table.pools[i].prefab = is_known ? found->second : PrefabId{};
        if (is_known)
            places_[found->second.index()] = i;
    }
    for (std::size_t i = 0; i < plan.prefabs.size(); ++i) {
        if (plan.prefabs[i].is_used && places_[i] == none)
            return false;
    }
    return true;
}

void SnapshotPools::mark_own_slots(const SnapshotData& data) {
    const std::vector<TableSnapshot::Slot>& slots = data.table.slots;
    marks_.assign(slots.size(), false);
    const auto mark_if_good = [&](SlotHandle handle) {
        if (handle.index() < slots.size() && matches(slots[handle.index()].generation, handle))
            marks_[handle.index()] = true;
    };
    for (const SnapshotData::Monster& monster : data.monsters)
        marks_[monster.slot] = true;
    for (const SnapshotData::Body& body : data.bodies)
        marks_[body.slot] = true;
    for (const Notice& notice : data.notices)
        mark_if_good(notice.returns());
    mark_if_good(data.returning);
}

std::optional<std::size_t> SnapshotPools::drop_unknown(SnapshotData& data) {
    TableSnapshot& snapshot = data.table;
    if (std::all_of(snapshot.pools.begin(), snapshot.pools.end(),
                    [](const TableSnapshot::Pool& pool) { return bool{pool.prefab}; }))
        return 0;
    mark_own_slots(data);
    for (std::size_t i = 0; i < snapshot.slots.size(); ++i) {
        TableSnapshot::Slot& slot = snapshot.slots[i];
        if (slot.pool == no_index || snapshot.pools[slot.pool].prefab)
            continue;
        if (is_in_use(slot.generation) && !marks_[i])
            return {};
        slot = {released(slot.generation), no_index};
    }
    relist(snapshot);

    const auto is_about_unknown = [&data](const auto& what) {
        if constexpr (requires { what.prefab; })
            return !data.prefab_of(what.prefab);
        else
            return false;
    };
    std::erase_if(data.notices, [&](const Notice& notice) { return std::visit(is_about_unknown, notice.what); });
    std::erase_if(data.bodies,
                  [&](const SnapshotData::Body& body) { return snapshot.slots[body.slot].pool == no_index; });
    return std::erase_if(data.monsters, [&](const SnapshotData::Monster& monster) {
        if (snapshot.slots[monster.slot].pool != no_index)
            return false;
        if (monster.origin.run != none)
            data.touched.push_back(monster.origin.run);
        data.population_changed = data.clock.unsettled = true;
        return true;
    });
}

std::size_t SnapshotPools::fit_to_table(SnapshotData& data, const std::function<bool(PrefabId)>& is_own) {
    TableSnapshot& snapshot = data.table;
    snapshot.spared.clear();
    // One that has no pool yet, and would get one at its first pop, may as well get the snapshot's.
    const auto keeps_size = [&](PrefabId prefab) {
        return prefab && !is_own(prefab) && (table_.has_pool(prefab) || !table_.options(prefab).poolable);
    };
    const bool has_others = list_others();
    bool keeps_any = false;
    for (std::size_t i = 0; i < table_.prefab_count() && !keeps_any; ++i)
        keeps_any = keeps_size(PrefabId(i));
    if (!has_others && !keeps_any)
        return 0;

    add_missing_pools(data);
    counts_.assign(snapshot.pools.size(), {});
    count_objects(snapshot);
    for (Count& count : counts_)
        count.wanted = count.made;
    const std::size_t lost = has_others ? spare_others(data) : 0;
    if (has_others)
        count_objects(snapshot);
    for (std::size_t i = 0; i < snapshot.pools.size(); ++i) {
        if (keeps_size(snapshot.pools[i].prefab))
            keep_size(snapshot.pools[i], counts_[i]);
        // A pool that is not open has no free objects.
        counts_[i].wanted = std::max(snapshot.pools[i].open ? counts_[i].wanted : 0, counts_[i].in_use);
    }
    add_and_drop_objects(snapshot);
    relist(snapshot);
    return lost;
}

void SnapshotPools::add_missing_pools(SnapshotData& data) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
        if (places_[i] != none)
            continue;
        places_[i] = size_of(data.pools);
        data.pools.emplace_back();
        data.table.pools.push_back({.prefab = PrefabId(i), .options = table_.options(PrefabId(i))});
    }
}

void SnapshotPools::extend(TableSnapshot& snapshot, std::size_t slots) const {
    for (Index i = size_of(snapshot.slots); i < slots; ++i) {
        const bool exists = i < TableAccess::slot_count(table_);
        snapshot.slots.push_back(
            {exists ? released(TableAccess::generation_at(table_, i)) : first_generation, no_index});
    }
}

std::size_t SnapshotPools::spare_others(SnapshotData& data) {
    TableSnapshot& snapshot = data.table;
    extend(snapshot, TableAccess::slot_count(table_));
    mark_own_slots(data);
    // Time does not go back for the others, so their stale handles must stay stale.
    for (Index i = 0; i < TableAccess::slot_count(table_); ++i) {
        TableSnapshot::Slot& slot = snapshot.slots[i];
        if (!is_in_use(slot.generation))
            slot.generation = std::max(slot.generation, released(TableAccess::generation_at(table_, i)));
        slot.pool = slot.generation != last_generation ? slot.pool : no_index;
    }
    snapshot.spared.assign(snapshot.slots.size(), false);
    std::size_t lost = 0;
    for (const SlotHandle monster : others_) {
        TableSnapshot::Slot& slot = snapshot.slots[monster.index()];
        const Index pool = places_[table_.prefab_of(monster).index()];
        // The first release saved the others' monsters as in use.
        const bool is_itself = slot.generation == monster.generation() && slot.pool == pool && !marks_[monster.index()];
        if (is_in_use(slot.generation) && !is_itself) {
            ++lost;
            continue;
        }
        slot = {monster.generation(), pool};
        snapshot.spared[monster.index()] = true;
    }
    return lost;
}

void SnapshotPools::count_objects(const TableSnapshot& snapshot) {
    for (Count& count : counts_)
        count.made = count.in_use = 0;
    for (const TableSnapshot::Slot& slot : snapshot.slots) {
        if (slot.pool != no_index) {
            ++counts_[slot.pool].made;
            counts_[slot.pool].in_use += is_in_use(slot.generation) ? 1 : 0;
        }
    }
}

// Growth past its size goes back with the snapshot, so that a replay gives the same handles.
void SnapshotPools::keep_size(TableSnapshot::Pool& pool, Count& count) const {
    const PoolOptions options = table_.options(pool.prefab);
    const bool is_same = pool.options == options && pool.open == table_.has_pool(pool.prefab);
    const auto size = static_cast<std::int64_t>(options.size);
    const auto limit = static_cast<std::int64_t>(options.limit());
    const std::int64_t warm = std::min(static_cast<std::int64_t>(table_.counts(pool.prefab).all), size);
    count.wanted = is_same ? std::clamp(count.wanted, warm, limit) : warm;
    if (!is_same || count.in_use > limit)
        pool.surplus = static_cast<std::size_t>(std::max<std::int64_t>(count.in_use - size, 0));
    pool.options = options;
    pool.open = table_.has_pool(pool.prefab);
    pool.peak = std::max(pool.peak, static_cast<std::size_t>(count.in_use));
}

void SnapshotPools::add_and_drop_objects(TableSnapshot& snapshot) {
    for (std::size_t i = snapshot.slots.size(); i-- > 0;) {
        TableSnapshot::Slot& slot = snapshot.slots[i];
        if (slot.pool != no_index && is_unused(slot) && counts_[slot.pool].made > counts_[slot.pool].wanted)
            --counts_[std::exchange(slot.pool, no_index)].made;
    }
    const auto put = [&](Index pool, Index index) {
        extend(snapshot, index + std::size_t{1});
        if (TableSnapshot::Slot& slot = snapshot.slots[index]; slot.pool == no_index && is_unused(slot)) {
            slot.pool = pool;
            ++counts_[pool].made;
        }
    };
    const auto lacks = [this](Index pool) { return counts_[pool].made < counts_[pool].wanted; };
    // First where their objects are now, then wherever a slot is vacant.
    for (Index i = 0; i < TableAccess::slot_count(table_); ++i) {
        if (const PrefabId prefab = TableAccess::prefab_at(table_, i); prefab && lacks(places_[prefab.index()]))
            put(places_[prefab.index()], i);
    }
    Index next = 0;
    for (Index pool = 0; pool < counts_.size(); ++pool) {
        while (lacks(pool))
            put(pool, next++);
    }
}

void SnapshotPools::relist(TableSnapshot& snapshot) {
    std::erase_if(snapshot.unused, [&](Index slot) { return !is_unused(snapshot.slots[slot]); });
    marks_.assign(snapshot.slots.size(), false);
    for (const Index slot : snapshot.unused)
        marks_[slot] = true;
    for (Index slot = 0; slot < snapshot.slots.size(); ++slot) {
        if (!marks_[slot] && is_unused(snapshot.slots[slot]))
            snapshot.unused.push_back(slot);
    }
}

} // namespace spawnwell::detail
