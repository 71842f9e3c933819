#pragma once

#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"
#include "spawnwell/spawn/detail/world/shared_pools.hpp"

namespace spawnwell::detail {

// Fits a snapshot's table to the pools as they are now, whose sizes and rules a restore leaves alone. It owns only
// scratch memory. All but the first two calls need a sound snapshot.
class SnapshotPools {
public:
    SnapshotPools(const SlotTable& table, const SharedPools& shared) : table_(table), shared_(shared) {}

    void save(TableSnapshot& snapshot) const;
    // Gives each of the snapshot's pools the id that its name has in `names`, or null.
    void find_prefabs(TableSnapshot& snapshot, const SlotTable& names);
    // Whether the snapshot has a pool for this prefab.
    [[nodiscard]] bool has_pool_for(PrefabId prefab) const { return places_[prefab.index()] != none; }

    // Whether the game itself had an object in use of a prefab that it had registered, and that cannot be made here.
    bool lacks_games_prefab(const SnapshotData& data);
    // Frees the slots of the parts that no scheduler gets. False if there are none.
    bool drop_unpaired(SnapshotData& data);
    // Takes out the objects of prefabs that cannot be made here. Gives how many of those were in play.
    std::size_t drop_unknown(SnapshotData& data);

    // For a snapshot of version 1 or 2, which has one scheduler: whether it needs the slot of another's monster.
    // `mark_claimed_slots` must come first. A monster that is only leaving is not claimed, so it may have a timer
    // there.
    void mark_claimed_slots(const SchedulerData& part);
    [[nodiscard]] bool needs_slot_of(const TableSnapshot& snapshot, SlotHandle monster, bool is_claimed) const;

    // Gives the snapshot the pools' present sizes, and makes it leave alone the objects of `spared`. True if a pool has
    // another rule than it had.
    bool fit_to_table(TableSnapshot& snapshot, std::span<const SlotHandle> spared);

private:
    struct Count {
        std::int64_t wanted = 0;
        std::int64_t made = 0;
        std::int64_t in_use = 0;
    };

    [[nodiscard]] bool can_make(const TableSnapshot::Pool& pool) const {
        return pool.prefab && shared_.can_make(pool.prefab);
    }
    void mark_own_slots(const SnapshotData& data);
    void add_missing_pools(TableSnapshot& snapshot);
    void spare(TableSnapshot& snapshot, std::span<const SlotHandle> monsters);
    void count_objects(const TableSnapshot& snapshot);
    // False if the pool has another rule than it had.
    bool keep_size(TableSnapshot::Pool& pool, Count& count) const;
    void add_and_drop_objects(TableSnapshot& snapshot);
    // Makes the list of unused slots fit the slots again, and keeps its order.
    void relist(TableSnapshot& snapshot);

    const SlotTable& table_;
    const SharedPools& shared_;
    std::vector<std::pair<std::uint64_t, PrefabId>> known_names_;
    // By slot.
    std::vector<bool> marks_;
    // By prefab, its place among the snapshot's pools.
    std::vector<Index> places_;
    // By that place.
    std::vector<Count> counts_;
};

} // namespace spawnwell::detail
