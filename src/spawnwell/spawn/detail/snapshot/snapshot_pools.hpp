#pragma once

#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"

#include <functional>

namespace spawnwell::detail {

// Goes between a snapshot's pools and a table that the game and other schedulers use too. It owns only scratch memory.
class SnapshotPools {
public:
    // `self` is this scheduler among the table's watchers.
    SnapshotPools(const SlotTable& table, const SlotWatcher& self) : table_(table), self_(self) {}

    // Fills `table`, and `pools` but for their tallies. Other schedulers' monsters are saved as free objects.
    void save(SnapshotData& data);

    // Gives each of the snapshot's pools the id that its name has here. False if one of the plan's has no pool there.
    bool find_prefabs(SnapshotData& data, const Plan& plan);
    // The rest need a sound snapshot.
    // Takes out the objects of prefabs that are unknown here, and gives how many living monsters that cost.
    // Empty if the game itself had one in use.
    std::optional<std::size_t> drop_unknown(SnapshotData& data);
    // Changes the snapshot so that applying it spares other schedulers' monsters, and keeps the size of each pool that
    // is not this chapter's own. Gives how many monsters cannot be spared, because the snapshot needs their slots.
    std::size_t fit_to_table(SnapshotData& data, const std::function<bool(PrefabId)>& is_own);

private:
    struct Count {
        std::int64_t wanted = 0;
        std::int64_t made = 0;
        std::int64_t in_use = 0;
    };

    // True if there is any other scheduler.
    bool list_others();
    // Marks the slots of the snapshot's monsters and bodies, and of those that are leaving.
    void mark_own_slots(const SnapshotData& data);
    void add_missing_pools(SnapshotData& data);
    void extend(TableSnapshot& snapshot, std::size_t slots) const;
    std::size_t spare_others(SnapshotData& data);
    void count_objects(const TableSnapshot& snapshot);
    void keep_size(TableSnapshot::Pool& pool, Count& count) const;
    void add_and_drop_objects(TableSnapshot& snapshot);
    // Makes the list of unused slots fit the slots again, and keeps its order.
    void relist(TableSnapshot& snapshot);

    const SlotTable& table_;
    const SlotWatcher& self_;
    std::vector<SlotHandle> others_;
    std::vector<std::pair<std::uint64_t, PrefabId>> known_names_;
    // By slot.
    std::vector<bool> marks_;
    // By prefab, its place among the snapshot's pools.
    std::vector<Index> places_;
    // By that place.
    std::vector<Count> counts_;
};

} // namespace spawnwell::detail
