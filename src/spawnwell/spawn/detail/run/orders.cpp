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
    if (own.reserved > wanted) {
        while (own.reserved > wanted)
            remove_order(own.reservations.last);
        runs_.touch(run);
    }
    if (own.reserved == wanted)
        return;
    status_.count_in_instant(wanted - own.reserved, source.place, &source);
    if (tally_.reserved + wanted - own.reserved > limits::count)
        status_.stop_for_flood(source.place, &source, "reserved spawns");
    own.waiting_since_wave = clock_.wave_number;
    const Value& respawn = source.first_respawn && clock_.now == own.started ? *source.first_respawn : source.respawn;
    while (own.reserved < wanted && status_.is_running()) {
        const Index order = add_order(Order::Kind::reservation, draw_.draw(own, 0), own.origin(run));
        own.reservations.append<&Order::links>(orders_, order);
        ++own.reserved;
        ++tally_.reserved;
        claim(order);
        enter(order, clock_.now + values_.read_time(own, respawn, clock_.now, own.pace));
    }
}

void Engine::work_batches(Index run) {
    Run& own = runs_[run];
    if (own.due > clock_.now)
        return runs_.set_timer(run, own.due);
    if (own.batch == none)
        make_batch(run);
    if (own.batch == none)
        return;
    // Over its own cap, a batch is passed over: it keeps its due time but sets nothing aside.
    const std::optional<Whole>& cap = own.source().max_alive;
    if (cap && runs_.alive(run) + own.batch_picks * own.plan->squad_size > cap->value)
        queue_.withdraw(own.batch);
    else if (!queue_.is_inside(own.batch))
        enter(own.batch, own.due);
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
    own.batch = add_order(Order::Kind::batch, {}, own.origin(run));
    claim(own.batch);
}

Index Engine::add_order(Order::Kind kind, PrefabId prefab, const Origin& origin) {
    if (orders_.size() == orders_.capacity()) [[unlikely]]
        orders_.reserve(orders_.size() * 2 + 16);
    const Index index = queue_.add();
    if (index == orders_.size())
        orders_.emplace_back();
    Order& order = orders_[index];
    order.kind = kind;
    order.prefab = prefab;
    order.origin = origin;
    return index;
}

// Children claim one object at a time: once that is granted, they are first in line for the next.
void Engine::claim(Index order) {
    const Order& own = orders_[order];
    if (own.kind == Order::Kind::children)
        return claim_pool(order, own.prefab, 1);
    const Run& run = runs_[own.origin.run];
    const SpawnerPlan& plan = *run.plan;
    const bool is_batch = own.kind == Order::Kind::batch;
    if (plan_.chapter.max_alive && !plan.source->ignore_cap)
        queue_.add_claim(order, ClaimQueue::chapter_cap, is_batch ? run.batch_picks * plan.squad_size : 1);
    if (!is_batch)
        return claim_pool(order, own.prefab, 1);

    for (const PrefabId prefab : plan.draws_picks ? run.picks : plan.prefabs) {
        PoolState& pool = pools_[prefab.index()];
        if (!pool.is_bounded)
            continue;
        if (pool.needed == 0)
            needed_.push_back(prefab);
        pool.needed += plan.draws_picks ? 1 : run.batch_picks;
    }
    for (; !needed_.empty(); needed_.pop_back())
        claim_pool(order, needed_.back(), std::exchange(pools_[needed_.back().index()].needed, 0));
}

void Engine::claim_pool(Index order, PrefabId prefab, std::int64_t need) {
    const PoolState& pool = pools_[prefab.index()];
    if (!pool.is_bounded)
        return;
    if (orders_[order].kind == Order::Kind::reservation || pool.when_empty <= WhenEmpty::wait)
        queue_.add_claim(order, resource_of(prefab), need);
    else if (pool.when_empty == WhenEmpty::recycle)
        queue_.add_wish(order, resource_of(prefab), need);
}

void Engine::enter(Index order, Time due) {
    queue_.enter(order, {due.count(), place_in_line(order, ++clock_.serial)}, clock_.now.count());
}

// Children come first, in the order of their making, and then the spawners in the order of the file.
std::uint64_t Engine::place_in_line(Index order, std::uint64_t serial) const {
    constexpr unsigned serial_bits = 39;
    if (orders_[order].kind == Order::Kind::children)
        return serial;
    return std::uint64_t{1} << 63U | std::uint64_t{orders_[order].origin.spawner} << serial_bits |
           (serial & ((std::uint64_t{1} << serial_bits) - 1));
}

void Engine::remove_order(Index order) {
    if (order == release_.order)
        end_release();
    Order& own = orders_[order];
    const Order::Kind kind = std::exchange(own.kind, Order::Kind::gone);
    queue_.remove(order);
    if (own.origin.run == none)
        return;
    Run& run = runs_[own.origin.run];
    if (kind == Order::Kind::batch) {
        run.batch = none;
    } else if (kind == Order::Kind::reservation) {
        run.reservations.unlink<&Order::links>(orders_, order);
        --run.reserved;
        --tally_.reserved;
    } else {
        run.children.unlink<&Order::links>(orders_, order);
    }
}

void Engine::add_children(const MonsterRecord& parent, PrefabId prefab, std::int64_t count, Position position,
                          Random random) {
    const Index order = add_order(Order::Kind::children, prefab, parent.origin);
    Order& own = orders_[order];
    own.count = count;
    own.parent = parent.id;
    own.random = random;
    own.position = position;
    if (own.origin.run != none)
        runs_[own.origin.run].children.append<&Order::links>(orders_, order);
    tally_.waiting_children += count;
    count_alive(own.origin, count);
    claim(order);
    enter(order, clock_.now);
}

void Engine::drop_children(Index order, std::int64_t count) {
    Order& own = orders_[order];
    own.count -= count;
    tally_.waiting_children -= count;
    count_alive(own.origin, -count);
    if (own.count == 0)
        remove_order(order);
}

// After the caps or the pools' policies have changed: every claim and every list for recycling is made anew.
void Engine::refresh_pools() {
    policies_changed_ = false;
    for (Index i = 0; i < pools_.size(); ++i) {
        const PoolOptions options = table_.options(PrefabId(i));
        PoolState& pool = pools_[i];
        pool.is_bounded = options.limit() != PoolOptions::unlimited;
        pool.when_empty = pool.is_bounded ? options.when_empty : WhenEmpty::grow;
        pool.living = pool.bodies = {};
        queue_.set_capacity(resource_of(PrefabId(i)), table_.room(PrefabId(i)));
        queue_.set_can_recycle(resource_of(PrefabId(i)), false);
    }
    set_appeared(tally_.alive);

    gathered_.clear();
    for (Index i = 0; i < monsters_.end_index(); ++i) {
        if (monsters_[i].state != MonsterRecord::State::gone &&
            pools_[monsters_[i].prefab.index()].when_empty == WhenEmpty::recycle)
            gathered_.push_back(i);
    }
    const auto age = [this](Index i) {
        return monsters_[i].body != none ? bodies_[monsters_[i].body].node.rank.order : monsters_[i].id;
    };
    std::sort(gathered_.begin(), gathered_.end(), [&](Index a, Index b) { return age(a) < age(b); });
    for (const Index monster : gathered_)
        list_in_pool(monster);

    for (Index order = 0; order < orders_.size(); ++order) {
        if (orders_[order].kind == Order::Kind::gone)
            continue;
        const bool was_inside = queue_.is_inside(order);
        const Rank rank = queue_.rank(order);
        queue_.withdraw(order);
        queue_.clear_claims(order);
        claim(order);
        if (was_inside)
            queue_.enter(order, {rank.due, place_in_line(order, rank.order)}, clock_.now.count());
    }
    clock_.unsettled = true;
}

void Engine::capacity_changed(PrefabId prefab) {
    if (prefab.index() >= pools_.size())
        return;
    const PoolOptions options = table_.options(prefab);
    const PoolState& pool = pools_[prefab.index()];
    const bool is_bounded = options.limit() != PoolOptions::unlimited;
    if (is_bounded != pool.is_bounded || (is_bounded && options.when_empty != pool.when_empty))
        policies_changed_ = true;
    queue_.set_capacity(resource_of(prefab), table_.room(prefab));
    clock_.unsettled = true;
}

} // namespace spawnwell::detail
