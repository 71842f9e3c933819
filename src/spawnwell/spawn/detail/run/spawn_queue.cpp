#include "spawnwell/spawn/detail/run/spawn_queue.hpp"

#include <cmath>

namespace spawnwell::detail {

void SpawnQueue::add_prefab(PrefabId prefab) {
    claims_.set_resource_count(pools_.size() * 2 + 3);
    caps_.add_prefab(prefab);
    pools_.add(prefab);
}

void SpawnQueue::reserve(std::size_t orders, std::size_t claims, std::size_t members) {
    orders_.reserve(orders);
    claims_.reserve(orders, claims);
    needed_.reserve(members);
    woken_.reserve(orders);
}

void SpawnQueue::clear() {
    orders_.clear();
    claims_.clear();
    caps_.forget_drawn();
    std::fill(runs_.begin(), runs_.end(), RunOrders{});
    std::fill(pools_.begin(), pools_.end(), PoolPolicy{});
    tally_.reserved = tally_.waiting_children = 0;
    parked_ = parked_requests_ = 0;
}

void SpawnQueue::carry(const PlanMatching& matching, std::span<const RunMove> moves, Index runs) {
    const std::vector<RunOrders> old = std::exchange(runs_, std::vector<RunOrders>(runs));
    for (const RunMove& move : moves)
        give_to(runs_[move.to] = old[move.from], move.to);
    for (Order& order : orders_) {
        if (order.kind != Order::Kind::gone)
            order.origin.carry(matching);
    }
}

void SpawnQueue::give_to(const RunOrders& orders, Index run) {
    const auto give = [&](Index order) { orders_[order].origin.run = run; };
    for_each(orders.reservations, give);
    for_each(orders.pending, give);
    if (orders.batch != none)
        give(orders.batch);
}

void SpawnQueue::orphan(Index run) {
    SPAWNWELL_ASSERT(runs_[run].batch == none && runs_[run].reserved == 0, "a run is halted before it is closed");
    give_to(std::exchange(runs_[run], {}), none);
}

Index SpawnQueue::add(Order::Kind kind, Pick pick, const Origin& origin) {
    SPAWNWELL_ASSERT(kind >= Order::Kind::children || origin.run != none, "only a pending order can outlast its run");
    const Index index = claims_.add();
    if (index == orders_.size())
        orders_.emplace_back();
    Order& order = orders_[index];
    order.kind = kind;
    order.pick = pick;
    order.origin = origin;
    if (kind == Order::Kind::reservation) {
        runs_[origin.run].reservations.append<&Order::links>(orders_, index);
        ++runs_[origin.run].reserved;
        ++tally_.reserved;
    } else if (kind == Order::Kind::batch) {
        SPAWNWELL_ASSERT(runs_[origin.run].batch == none, "a run has one batch at a time");
        runs_[origin.run].batch = index;
    } else if (origin.run != none) {
        runs_[origin.run].pending.append<&Order::links>(orders_, index);
    }
    return index;
}

Index SpawnQueue::add_reservation(Pick pick, const Origin& origin) {
    const Index order = add(Order::Kind::reservation, pick, origin);
    claim(order, nullptr);
    return order;
}

Index SpawnQueue::add_batch(const Origin& origin, const Run& run) {
    const Index order = add(Order::Kind::batch, {}, origin);
    claim(order, &run);
    return order;
}

void SpawnQueue::add_children(const MonsterRecord& parent, PrefabId prefab, std::int64_t count, Position position,
                              Random random) {
    Order children;
    children.kind = Order::Kind::children;
    children.count = count;
    children.parent = parent.id;
    children.random = random;
    children.position = position;
    const Index order = add(children.kind, {prefab}, parent.origin);
    fill_pending(order, children);
    claim(order, nullptr);
    enter(order, clock_.now);
}

void SpawnQueue::fill_pending(Index order, const Order& from) {
    Order& own = orders_[order];
    own.has_position = from.has_position;
    own.count = from.kind == Order::Kind::children ? from.count : 1;
    own.parent = from.parent;
    own.random = from.random;
    own.position = from.position;
    own.id = from.id;
    own.ring_turns = from.ring_turns;
    tally_.waiting_children += own.count;
}

Index SpawnQueue::add_request(const Order& request) {
    const Index order = add(Order::Kind::request, request.pick, request.origin);
    fill_pending(order, request);
    claim(order, nullptr);
    enter(order, clock_.now);
    return order;
}

void SpawnQueue::retry_request(Index order, Time due, bool has_point) {
    // By the golden angle, which comes to no spot twice.
    orders_[order].ring_turns = std::fmod(orders_[order].ring_turns + 0.381966, 1);
    if (has_point)
        enter(order, due);
    else
        park(order, due);
}

void SpawnQueue::wake_requests() {
    if (parked_requests_ == 0)
        return;
    woken_.clear();
    for_each_pending([this](Index order) {
        if (orders_[order].is_parked)
            woken_.push_back(order);
    });
    // Not by index, which a restore changes.
    std::sort(woken_.begin(), woken_.end(), [this](Index a, Index b) {
        return std::pair(rank(a).due, orders_[a].random.state()) < std::pair(rank(b).due, orders_[b].random.state());
    });
    for (const Index order : woken_) {
        unpark(order);
        enter(order, clock_.now);
        clock_.unsettled = true;
    }
}

void SpawnQueue::remove_pending(Index order, std::int64_t count) {
    SPAWNWELL_ASSERT(orders_[order].is_pending() && count <= orders_[order].count, "so many are pending");
    tally_.waiting_children -= count;
    if ((orders_[order].count -= count) == 0)
        remove(order);
}

void SpawnQueue::remove(Index order) {
    unpark(order);
    Order& own = orders_[order];
    const Order::Kind kind = std::exchange(own.kind, Order::Kind::gone);
    SPAWNWELL_ASSERT(kind != Order::Kind::gone, "an order is removed once");
    if (caps_.has_drawn()) [[unlikely]]
        uncount_drawn(order);
    claims_.remove(order);
    if (own.origin.run == none)
        return;
    RunOrders& run = runs_[own.origin.run];
    if (kind == Order::Kind::batch) {
        run.batch = none;
    } else if (kind == Order::Kind::reservation) {
        run.reservations.unlink<&Order::links>(orders_, order);
        --run.reserved;
        --tally_.reserved;
    } else {
        run.pending.unlink<&Order::links>(orders_, order);
    }
}

// Children claim one object at a time: once that is granted, they are first in line for the next.
void SpawnQueue::claim(Index order, const Run* run) {
    const PrefabId prefab = orders_[order].pick.prefab;
    if (!prefab)
        return claim_several(order, run);
    if (orders_[order].kind != Order::Kind::children) {
        claim_chapter_cap(order, 1);
        if (plan_.has_prefab_caps) [[unlikely]]
            claim_prefab_cap(order, prefab, 1);
    }
    claim_pool(order, prefab, 1);
}

// For a batch, or the reservation of a squad.
void SpawnQueue::claim_several(Index order, const Run* run) {
    Order& own = orders_[order];
    own.count = 0;
    const auto need = [&](std::span<const PrefabId> members, std::int64_t picks) {
        own.count += std::ssize(members) * picks;
        for (const PrefabId prefab : members) {
            PoolPolicy& pool = pools_[prefab];
            if (!pool.is_bounded && !plan_.has_prefab_caps)
                continue;
            if (pool.needed == 0)
                needed_.push_back(prefab);
            pool.needed += picks;
        }
    };
    const SpawnerPlan& plan = plan_.spawners[own.origin.spawner];
    if (run == nullptr) {
        need(plan.members_of(own.pick), 1);
    } else if (plan.draws_picks) {
        for (const Pick& pick : run->picks)
            need(plan.members_of(pick), 1);
    } else {
        need(run->members_of(0), run->batch_picks);
    }
    claim_chapter_cap(order, own.count);
    for (; !needed_.empty(); needed_.pop_back()) {
        const PrefabId prefab = needed_.back();
        const std::int64_t monsters = std::exchange(pools_[prefab].needed, 0);
        claim_prefab_cap(order, prefab, monsters);
        claim_pool(order, prefab, monsters);
    }
}

void SpawnQueue::claim_chapter_cap(Index order, std::int64_t need) {
    const Index spawner = orders_[order].origin.spawner;
    if (plan_.chapter.max_alive && (spawner == none || !plan_.spawners[spawner].source->ignore_cap))
        claims_.add_claim(order, chapter_cap, need);
}

void SpawnQueue::claim_prefab_cap(Index order, PrefabId prefab, std::int64_t need) {
    if (caps_.cap(prefab) == 0)
        return;
    claims_.add_claim(order, cap_of(prefab), need);
    caps_.add_drawn(prefab, need);
}

void SpawnQueue::uncount_drawn(Index order) {
    claims_.for_each_claim(order, [this](Index resource, std::int64_t need) {
        if (is_prefab_cap(resource))
            caps_.add_drawn(prefab_of(resource), -need);
    });
}

void SpawnQueue::count_living(PrefabId prefab, std::int64_t change) {
    if (caps_.cap(prefab) == 0)
        return;
    caps_.add_alive(prefab, change);
    claims_.set_capacity(cap_of(prefab), caps_.cap(prefab) - caps_.alive(prefab));
}

void SpawnQueue::claim_pool(Index order, PrefabId prefab, std::int64_t need) {
    const PoolPolicy& pool = pools_[prefab];
    if (!pool.is_bounded)
        return;
    if (orders_[order].always_waits() || pool.when_empty <= WhenEmpty::wait)
        claims_.add_claim(order, resource_of(prefab), need);
    else if (pool.when_empty == WhenEmpty::recycle)
        claims_.add_wish(order, resource_of(prefab), need);
}

void SpawnQueue::park(Index order, Time due) {
    SPAWNWELL_ASSERT(!is_inside(order) && !orders_[order].is_parked, "an order is parked once, and outside the queue");
    orders_[order].is_parked = true;
    count_parked(order, 1);
    claims_.set_rank(order, {due.count(), 0});
}

std::int64_t SpawnQueue::limit_of(PrefabId prefab) const {
    const std::int64_t limit = pools_[prefab].limit;
    return plan_.has_prefab_caps && caps_.cap(prefab) > 0 ? std::min(limit, caps_.cap(prefab)) : limit;
}

std::int64_t SpawnQueue::picks_that_fit(const Run& run) {
    const SpawnerPlan& plan = *run.plan;
    std::int64_t room = plan.source->max_alive ? plan.source->max_alive->value : INT64_MAX;
    if (plan_.chapter.max_alive && !plan.source->ignore_cap)
        room = std::min(room, plan_.chapter.max_alive->value);
    // Picks that are not drawn are all alike, so the first stands for them.
    const std::int64_t different = plan.draws_picks ? run.batch_picks : 1;
    std::int64_t picks = plan.draws_picks ? run.batch_picks : std::min(run.batch_picks, room / plan.pick_size.high);
    for (std::int64_t pick = 0; pick < different; ++pick) {
        for (const PrefabId prefab : run.members_of(pick)) {
            const std::int64_t needed = ++pools_[prefab].needed;
            if (!plan.draws_picks)
                picks = std::min(picks, limit_of(prefab) / needed);
            else if (needed > limit_of(prefab) || --room < 0)
                picks = std::min(picks, pick);
        }
    }
    for (std::int64_t pick = 0; pick < different; ++pick) {
        for (const PrefabId prefab : run.members_of(pick))
            pools_[prefab].needed = 0;
    }
    return std::max<std::int64_t>(picks, 1);
}

void SpawnQueue::claim_again(Index order, const Run* run) {
    SPAWNWELL_ASSERT((orders_[order].kind == Order::Kind::batch) == (run != nullptr),
                     "just a batch comes with its run");
    const bool was_inside = is_inside(order);
    const Rank old = rank(order);
    claims_.withdraw(order);
    uncount_drawn(order);
    claims_.clear_claims(order);
    claim(order, run);
    if (was_inside)
        claims_.enter(order, {old.due, place_in_line(order, old.order)}, clock_.now.count());
}

// Children and requests come first, in the order of their making, and then the spawners in the order of the file.
std::uint64_t SpawnQueue::place_in_line(Index order, std::uint64_t serial) const {
    constexpr unsigned serial_bits = 39;
    if (orders_[order].is_pending())
        return serial;
    return std::uint64_t{1} << 63U | std::uint64_t{orders_[order].origin.spawner} << serial_bits |
           (serial & ((std::uint64_t{1} << serial_bits) - 1));
}

SpawnQueue::Blocker SpawnQueue::blocker(Index order) const {
    const Index resource = claims_.blocker(order);
    if (resource == none || resource == chapter_cap)
        return {resource == chapter_cap, {}};
    return {false, prefab_of(resource), is_prefab_cap(resource)};
}

SpawnQueue::PoolPolicy SpawnQueue::policy_for(const PoolOptions& options) {
    if (options.limit() == PoolOptions::unlimited)
        return {};
    return {true, options.when_empty,
            options.when_empty <= WhenEmpty::wait ? static_cast<std::int64_t>(options.limit()) : INT64_MAX};
}

bool SpawnQueue::has_policy(PrefabId prefab, const PoolOptions& options) const {
    const PoolPolicy wanted = policy_for(options);
    const PoolPolicy& own = pools_[prefab];
    return wanted.is_bounded == own.is_bounded && wanted.when_empty == own.when_empty && wanted.limit == own.limit;
}

void SpawnQueue::set_policy(PrefabId prefab, const PoolOptions& options) {
    pools_[prefab] = policy_for(options);
}

void SpawnQueue::save(SchedulerData& data) const {
    data.entries.clear();
    const auto add_entry = [&](Index order) {
        using Place = SchedulerData::Entry::Place;
        const Place place = is_inside(order)           ? Place::queued
                            : orders_[order].is_parked ? Place::parked
                                                       : Place::outside;
        data.entries.push_back({orders_[order], place, rank(order), order});
        data.entries.back().order.origin = saved_origin(orders_[order].origin, plan_);
    };
    for (const SchedulerData::OpenTurn& turn : data.turns) {
        for (const RunOrders& run :
             std::span(runs_).subspan(plan_.first_run_of(turn.slot), plan_.lists[turn.list].size)) {
            if (run.batch != none)
                add_entry(run.batch);
            for_each(run.reservations, add_entry);
            for_each(run.pending, add_entry);
        }
    }
    for_each_pending([&](Index order) {
        if (orders_[order].origin.run == none)
            add_entry(order);
    });
}

void SpawnQueue::restore(const SchedulerData& data) {
    for (const auto& [saved, place, saved_rank, old_index] : data.entries) {
        const PrefabId prefab = saved.kind != Order::Kind::batch ? data.prefab_of(saved.pick.prefab) : PrefabId{};
        const Index index = add(saved.kind, {prefab, saved.pick.choice}, restored_origin(saved.origin, plan_));
        if (saved.is_pending())
            fill_pending(index, saved);
        if (place == SchedulerData::Entry::Place::queued) {
            claims_.enter(index, saved_rank, clock_.now.count());
        } else if (place == SchedulerData::Entry::Place::parked) {
            orders_[index].is_parked = true;
            count_parked(index, 1);
            claims_.set_rank(index, saved_rank);
        }
    }
}

std::string_view SpawnQueue::validate() const {
    std::int64_t reserved = 0;
    std::int64_t children = 0;
    std::int64_t unlisted = 0;
    std::int64_t parked = 0;
    for (const Order& order : orders_) {
        parked += order.is_parked ? 1 : 0;
        reserved += order.kind == Order::Kind::reservation ? 1 : 0;
        children += order.is_pending() ? order.count : 0;
        unlisted += order.kind != Order::Kind::gone && order.origin.run != none ? 1 : 0;
    }
    if (reserved != tally_.reserved || children != tally_.waiting_children || parked != parked_)
        return "the reserved and waiting counts equal a recount";
    std::vector<std::int64_t> drawn(pools_.size());
    for (Index order = 0; order < orders_.size(); ++order) {
        claims_.for_each_claim(order, [&](Index resource, std::int64_t need) {
            if (is_prefab_cap(resource))
                drawn[pools_.place_of(prefab_of(resource)) - 1] += need;
        });
    }
    for (std::size_t prefab = 0; prefab < drawn.size(); ++prefab) {
        if (drawn[prefab] != caps_.drawn(prefabs()[prefab]))
            return "a capped prefab has as many drawn as its claims ask for";
    }
    bool agrees = true;
    for (Index run = 0; run < runs_.size(); ++run) {
        const auto strike = [&](Index order, Order::Kind kind) {
            agrees = agrees && orders_[order].kind == kind && orders_[order].origin.run == run;
            --unlisted;
        };
        const std::int64_t before = unlisted;
        for_each(runs_[run].reservations, [&](Index order) { strike(order, Order::Kind::reservation); });
        agrees = agrees && before - unlisted == runs_[run].reserved;
        for_each(runs_[run].pending,
                 [&](Index order) { strike(order, std::max(orders_[order].kind, Order::Kind::children)); });
        if (runs_[run].batch != none)
            strike(runs_[run].batch, Order::Kind::batch);
    }
    return agrees && unlisted == 0 ? claims_.validate() : "each run lists just its own orders";
}

} // namespace spawnwell::detail
