#include "spawnwell/spawn/detail/run/engine.hpp"

// Everything that a frame can need is reserved here, when a chapter is loaded. Memory that is only reserved costs
// address space and nothing more, so the bounds are generous.

namespace spawnwell::detail {

namespace {

// How far reservations and drawn batches may outnumber the objects before they allocate.
constexpr std::int64_t spare_picks = 65536;

std::size_t to_size(std::int64_t count) {
    return static_cast<std::size_t>(count);
}

} // namespace

std::int64_t Engine::objects_made_ahead() const {
    std::size_t objects = 0;
    for (std::size_t i = 0; i < plan_.prefabs.size(); ++i) {
        const PrefabId prefab(i);
        if (plan_.has(prefab) && table_.has_pool(prefab))
            objects += std::max(table_.options(prefab).size, table_.counts(prefab).all);
    }
    return static_cast<std::int64_t>(objects);
}

std::size_t Engine::slots_for_plan() const {
    const std::size_t for_waves =
        plan_.lists.size() > 1 ? std::clamp<std::size_t>(4096 / (plan_.widest_wave + 1), 2, 8) : 0;
    return for_waves + 1;
}

std::int64_t Engine::most_picks() const {
    return objects_made_ahead() + spare_picks;
}

void Engine::lay_out_runs() {
    runs_.lay_out(slots_for_plan(), most_picks());
    fit_to_runs();
}

void Engine::add_slot() {
    runs_.add_slot(most_picks());
    fit_to_runs();
}

void Engine::set_prefab_count(std::size_t prefabs) {
    queue_.set_prefab_count(prefabs);
    population_.set_prefab_count(prefabs);
    emitter_.set_prefab_count(prefabs);
}

void Engine::fit_to_runs() {
    population_.set_run_count(runs_.size());
    queue_.set_run_count(runs_.size());
    waves_.set_slot_count(runs_.slot_count());
}

void Engine::make_room() {
    const std::int64_t objects = std::max(objects_made_ahead(), tally_.alive);
    std::int64_t child_kinds = 1;
    bool lingers = false;
    for (const PrefabPlan& prefab : plan_.prefabs) {
        child_kinds = std::max<std::int64_t>(child_kinds, std::min<std::int64_t>(std::ssize(prefab.children), 8));
        lingers = lingers || (prefab.source != nullptr && prefab.source->linger);
    }

    std::int64_t reservations = 0;
    std::size_t batch_claims = 0;
    std::size_t widest_pick = 1;
    const std::size_t blocks = std::max<std::size_t>(std::size_t{runs_.slot_count()}, 2) - 1;
    for (const SpawnerPlan& spawner : plan_.spawners) {
        const std::size_t copies = spawner.list == 0 ? 1 : blocks;
        if (spawner.source->keep)
            reservations += std::min(spawner.most_at_once, limits::count) * static_cast<std::int64_t>(copies);
        batch_claims += (spawner.prefabs.size() + 1) * copies;
        widest_pick = std::max(widest_pick, spawner.prefabs.size());
    }
    // A keep that the game raises as far as the pools go must find room too.
    reservations = objects + std::min(reservations, spare_picks);
    const std::size_t children = to_size(objects * child_kinds) + 64;
    const std::size_t orders = runs_.size() + to_size(reservations) + children;
    queue_.reserve(orders, batch_claims + to_size(reservations) * 2 + children, widest_pick);

    population_.reserve(to_size(objects), lingers ? to_size(objects) : 0);
    const std::size_t events =
        to_size(objects) * (lingers ? 2 : 1) + runs_.size() + std::size_t{runs_.slot_count()} * 2 + 16;
    outbox_.reserve({events, to_size(objects), names_.stats.size(), widest_pick});
    stats_.reserve(names_.stats.size());
    emitter_.reserve(widest_pick);

    draw_.reserve(widest_pick);

    preview_.reserve();
}

} // namespace spawnwell::detail
