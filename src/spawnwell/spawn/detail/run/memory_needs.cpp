#include "spawnwell/spawn/detail/run/memory_needs.hpp"

namespace spawnwell::detail {

std::size_t turn_slots_for(const Plan& plan) {
    return 1 + (plan.lists.size() > 1 ? std::clamp<std::size_t>(4096 / (plan.widest_wave + 1), 2, 8) : 0);
}

std::size_t objects_made_ahead(const Plan& plan, const SlotTable& table) {
    std::size_t objects = 0;
    for (std::size_t i = 0; i < plan.prefabs.size(); ++i) {
        if (const PrefabId prefab(i); plan.has(prefab) && table.has_pool(prefab))
            objects += std::max(table.options(prefab).size, table.counts(prefab).all);
    }
    return objects;
}

MemoryNeeds::MemoryNeeds(const Plan& plan, std::size_t objects, std::size_t turn_slots) {
    std::size_t child_kinds = 1;
    for (const PrefabPlan& prefab : plan.prefabs) {
        child_kinds = std::max(child_kinds, std::min<std::size_t>(prefab.children.size(), 8));
        bodies = prefab.source != nullptr && prefab.source->linger ? objects : bodies;
    }
    std::size_t keeps = 0;
    for (const SpawnerPlan& spawner : plan.spawners) {
        const std::size_t copies = spawner.list == 0 ? 1 : turn_slots - 1;
        if (spawner.source->keep)
            keeps += static_cast<std::size_t>(std::min(spawner.most_at_once, limits::count)) * copies;
        claims += (spawner.prefabs.size() + 1) * copies;
        members = std::max(members, spawner.prefabs.size());
    }
    // A keep that the game raises as far as the pools go must not allocate either.
    const std::size_t reservations = objects + std::min(keeps, spare_picks);
    const std::size_t children = objects * child_kinds + 64;
    const std::size_t runs = plan.first_run_of(static_cast<Index>(turn_slots));
    orders = runs + reservations + children;
    claims += reservations * 2 + children;
    events = objects + bodies + runs + turn_slots * 2 + 16;
}

} // namespace spawnwell::detail
