#include "spawnwell/pool/detail/table_access.hpp"
#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"

namespace spawnwell::detail {

namespace {

std::uint64_t name_hash(const SlotTable& table, PrefabId prefab) {
    return Hash().add(table.name(prefab)).value();
}

} // namespace

void save_pools(SnapshotData& data, const SlotTable& table) {
    data.table.take(table);
    data.pools.clear();
    for (std::size_t i = 0; i < table.prefab_count(); ++i)
        data.pools.push_back({name_hash(table, PrefabId(i)), {}});
}

Restored find_prefabs(SnapshotData& data, const SlotTable& table) {
    auto& known = data.known_names;
    known.clear();
    for (std::size_t i = 0; i < table.prefab_count(); ++i)
        known.emplace_back(name_hash(table, PrefabId(i)), PrefabId(i));
    std::sort(known.begin(), known.end());
    if (data.pools.size() != data.table.pools.size())
        return Restored::damaged;
    for (std::size_t i = 0; i < data.pools.size(); ++i) {
        const auto found = std::lower_bound(known.begin(), known.end(), std::pair(data.pools[i].name, PrefabId(0)));
        const bool is_known =
            found != known.end() && found->first == data.pools[i].name && TableAccess::can_make(table, found->second);
        // Taken out of the list, so that no two pools get one id.
        data.table.pools[i].prefab = is_known ? std::exchange(found->second, {}) : PrefabId{};
    }
    const auto has_no_prefab = [&](const TableSnapshot::Slot& slot) {
        return slot.pool < data.pools.size() && !data.table.pools[slot.pool].prefab;
    };
    return std::any_of(data.table.slots.begin(), data.table.slots.end(), has_no_prefab) ? Restored::unknown_prefab
                                                                                        : Restored::done;
}

} // namespace spawnwell::detail
