#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

void Engine::work_keep(Index run) {
    Run& own = runs_[run];
    const Spawner& source = own.source();
    if (own.plan->keep_varies)
        read_keep(run);
    const std::int64_t alive = source.count_all ? tally_.alive + tally_.waiting_children : runs_.alive(run);
    const std::int64_t wanted =
        std::clamp<std::int64_t>(own.keep - alive, 0, std::max<std::int64_t>(own.amount - own.used, 0));
    if (queue_.of_run(run).reserved > wanted) {
        while (queue_.of_run(run).reserved > wanted)
            queue_.remove(queue_.of_run(run).reservations.last);
        runs_.touch(run);
    }
    if (queue_.of_run(run).reserved == wanted)
        return;
    status_.count_in_instant(wanted - queue_.of_run(run).reserved, source.place, &source);
    if (tally_.reserved + wanted - queue_.of_run(run).reserved > limits::count)
        status_.stop_for_flood(source.place, &source, "reserved spawns");
    own.waiting_since_wave = clock_.wave_number;
    const Value& respawn = source.first_respawn && clock_.now == own.started ? *source.first_respawn : source.respawn;
    while (queue_.of_run(run).reserved < wanted && status_.is_running()) {
        const Index order = queue_.add_reservation(draw_.draw(own, 0), own.origin(run));
        queue_.enter(order, clock_.now + values_.read_time(own, respawn, clock_.now, own.pace));
    }
}

void Engine::work_batches(Index run) {
    Run& own = runs_[run];
    if (own.due > clock_.now)
        return runs_.set_timer(run, own.due);
    if (queue_.of_run(run).batch == none)
        make_batch(run);
    if (queue_.of_run(run).batch == none)
        return;
    // Over its own cap, a batch is passed over: it keeps its due time but sets nothing aside.
    const std::optional<Whole>& cap = own.source().max_alive;
    if (cap && runs_.alive(run) + own.batch_picks * own.plan->squad_size > cap->value)
        queue_.withdraw(queue_.of_run(run).batch);
    else if (!queue_.is_inside(queue_.of_run(run).batch))
        queue_.enter(queue_.of_run(run).batch, own.due);
}

void Engine::make_batch(Index run) {
    Run& own = runs_[run];
    const SpawnerPlan& plan = *own.plan;
    const Spawner& source = *plan.source;
    std::int64_t left = own.amount - own.used;
    own.batch_picks = std::min(own.batch_size, left);
    own.picks.clear();
    if (plan.draws_picks) {
        while (std::ssize(own.picks) < own.batch_picks) {
            const PrefabId prefab = draw_.draw(own, left);
            if (!prefab)
                break;
            own.picks.push_back(prefab);
            left -= source.budget ? plan_.prefabs[prefab.index()].cost : 0;
        }
        own.batch_picks = std::ssize(own.picks);
    }
    if (own.batch_picks == 0) {
        own.amount = own.used;
        return runs_.touch(run);
    }
    status_.count_in_instant(own.batch_picks, source.place, &source);
    queue_.add_batch(own.origin(run), own);
}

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
