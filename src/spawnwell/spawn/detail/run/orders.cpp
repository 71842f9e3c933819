#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

void Engine::add_children(const MonsterRecord& parent, PrefabId prefab, std::int64_t count, Position position,
                          Random random) {
    queue_.add_children(parent, prefab, count, position, random);
    count_alive(parent.origin, count);
}

void Engine::drop_children(Index order, std::int64_t count) {
    if (order == emitter_.order())
        emitter_.end();
    count_alive(queue_[order].origin, -count);
    queue_.remove_children(order, count);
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
