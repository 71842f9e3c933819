#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

// Null if it has made progress but has no event of its own to give.
const Event* Engine::continue_emitting() {
    const BatchEmitter::Step step = emitter_.next_step();
    if (step == BatchEmitter::Step::offer)
        return outbox_.give_offer(clock_.now, emitter_.offer());
    const Event* event = step == BatchEmitter::Step::place ? place_member() : nullptr;
    if (emitter_.is_through()) {
        const Index order = emitter_.order();
        emitter_.end();
        rules_.after_emitting(order, emitter_.refusals());
    }
    return event;
}

bool Engine::refuse() {
    return outbox_.current()->offer() != nullptr && emitter_.refuse();
}

const Event* Engine::place_member() {
    const Index order = emitter_.order();
    const Order::Kind kind = queue_[order].kind;
    const PrefabId prefab = emitter_.member();
    bool has_object = true;
    if (!emitter_.take_promised(prefab) && kind != Order::Kind::reservation) {
        if (queue_.policy(prefab) == WhenEmpty::skip)
            has_object = queue_.has_spare(prefab, emitter_.rank());
        else if (queue_.policy(prefab) == WhenEmpty::recycle && table_.room(prefab) <= 0 && recycle(prefab))
            return nullptr;
    }
    if (has_object && !is_within_limits(prefab, queue_[order]))
        return nullptr;

    population_.reserve_one();
    const SlotHandle handle = has_object ? table_.acquire(prefab) : SlotHandle{};
    // A hook of the pool's has stopped the spawner.
    if (emitter_.order() != order) [[unlikely]] {
        table_.release(handle);
        return nullptr;
    }
    const bool is_child = kind == Order::Kind::children;
    const Event* event = nullptr;
    if (table_.contains(handle))
        event = appear(handle, prefab, order, is_child ? queue_[order].position : emitter_.spot());
    // Where one child finds no object, neither do its brothers.
    const std::int64_t count = is_child && event == nullptr ? queue_[order].count : 1;
    if (event == nullptr) {
        population_.count_skipped(prefab, count);
        count_alive(queue_[order].origin, 0);
    }
    if (is_child)
        drop_children(order, count);
    else
        emitter_.next_member();
    return event;
}

bool Engine::is_within_limits(PrefabId prefab, const Order& order) {
    const bool too_many_alive =
        order.kind != Order::Kind::children && tally_.alive + tally_.waiting_children >= limits::count;
    const bool too_many_objects = table_.object_count() >= static_cast<std::size_t>(limits::count) &&
                                  table_.counts(prefab).inactive == 0 && table_.room(prefab) > 0;
    if (!too_many_alive && !too_many_objects) [[likely]]
        return true;
    status_.stop_for_crowd(order.origin, too_many_alive ? "living monsters" : "objects in all pools");
    return false;
}

bool Engine::recycle(PrefabId prefab) {
    const Index monster = population_.next_to_recycle(prefab);
    if (monster == none)
        return false;
    if (population_[monster].state == MonsterRecord::State::body)
        end_body(monster, true);
    else
        leave(monster, Reason::recycled);
    population_.count_recycled(prefab);
    return true;
}

} // namespace spawnwell::detail
