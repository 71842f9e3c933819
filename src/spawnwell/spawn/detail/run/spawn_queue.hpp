#pragma once

#include "spawnwell/spawn/detail/run/claim_queue.hpp"
#include "spawnwell/spawn/detail/run/prefab_caps.hpp"
#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"

namespace spawnwell::detail {

// Owns the orders: every batch, reservation, group of children and request that is still to appear, with its claims on
// caps and pools. It keeps the tally's `reserved` and `waiting_children`, and the counts of `caps`.
class SpawnQueue {
public:
    // One run's orders. The lists are oldest first.
    struct RunOrders {
        Index batch = none;
        List reservations;
        List pending;
        std::int64_t reserved = 0;
    };

    // What holds an order back, if anything does.
    struct Blocker {
        bool is_chapter_cap = false;
        PrefabId pool;
        // It is that prefab's `maxAlive`, not its pool.
        bool is_prefab_cap = false;
    };

    SpawnQueue(const Plan& plan, Clock& clock, Tally& tally, PrefabCaps& caps)
        : plan_(plan), clock_(clock), tally_(tally), caps_(caps) {
        claims_.set_resource_count(1);
    }

    // These two only ever add.
    void add_prefab(PrefabId prefab);
    void set_run_count(Index runs) { runs_.resize(std::max<std::size_t>(runs_.size(), runs)); }
    // `members` is the most prefabs that one batch can have.
    void reserve(std::size_t orders, std::size_t claims, std::size_t members);
    void clear();
    // After the plan was replaced and the runs have moved. Claims must then be made again.
    void carry(const PlanMatching& matching, std::span<const RunMove> moves, Index runs);

    // Those of this plan and of earlier ones.
    [[nodiscard]] std::span<const PrefabId> prefabs() const { return pools_.prefabs(); }
    const Order& operator[](Index order) const { return orders_[order]; }
    [[nodiscard]] const RunOrders& of_run(Index run) const { return runs_[run]; }
    // `visit(order)` may remove that order.
    template <class Visit>
    void for_each(const List& list, Visit visit) const {
        list.for_each<&Order::links>(orders_, visit);
    }
    template <class Visit>
    void for_each_pending(Visit visit) const {
        for (Index order = 0; order < orders_.size(); ++order) {
            if (orders_[order].is_pending())
                visit(order);
        }
    }

    // These two are made outside the queue, and then entered.
    Index add_reservation(Pick pick, const Origin& origin);
    Index add_batch(const Origin& origin, const Run& run);
    // They are due at once.
    void add_children(const MonsterRecord& parent, PrefabId prefab, std::int64_t count, Position position,
                      Random random);
    // It is due at once. `request` has all but its kind and its count.
    Index add_request(const Order& request);
    // After a refusal. With no point on, it waits for `wake_requests`.
    void retry_request(Index order, Time due, bool has_point);
    void wake_requests();
    // For the monsters of a reservation that is coming out.
    void set_squad(Index order, Index squad) { orders_[order].origin.squad = squad; }
    // After a reload has renumbered its spawner's choices.
    void set_choice(Index order, Index choice) { orders_[order].pick.choice = choice; }
    // A stream for the next of these children.
    Random next_child(Index order) { return Random(orders_[order].random.next()); }
    // With the last of them, the order is removed.
    void remove_pending(Index order, std::int64_t count);
    void remove(Index order);
    // The run is over, and has no batch or reservation. Its pending orders go on without it.
    void orphan(Index run);

    void enter(Index order, Time due) {
        claims_.enter(order, {due.count(), place_in_line(order, ++clock_.serial)}, clock_.now.count());
    }
    void withdraw(Index order) { claims_.withdraw(order); }
    // For an order outside the queue. Its rank keeps when it is due again.
    void park(Index order, Time due);
    void delay_parked(Index order, Time by) { claims_.set_rank(order, {rank(order).due + by.count(), 0}); }
    void unpark(Index order) {
        if (std::exchange(orders_[order].is_parked, false))
            count_parked(order, -1);
    }
    // Whether any order waits for something other than its time.
    [[nodiscard]] bool has_due_orders() const { return claims_.has_due(); }
    [[nodiscard]] bool has_parked() const { return parked_ > 0; }
    [[nodiscard]] bool is_inside(Index order) const { return claims_.is_inside(order); }
    [[nodiscard]] Rank rank(Index order) const { return claims_.rank(order); }
    // The first that is due and fits, or `none`. It stays in the queue.
    Index first_that_fits() { return claims_.first_that_fits(clock_.now.count()); }
    [[nodiscard]] Time next_timer() const { return Time(claims_.next_due()); }
    [[nodiscard]] Blocker blocker(Index order) const;

    // A pool with no limit counts as one that grows.
    [[nodiscard]] WhenEmpty policy(PrefabId prefab) const { return pools_[prefab].when_empty; }
    [[nodiscard]] bool is_bounded(PrefabId prefab) const { return pools_[prefab].is_bounded; }
    [[nodiscard]] bool has_policy(PrefabId prefab, const PoolOptions& options) const;
    // Claims must then be made again.
    void set_policy(PrefabId prefab, const PoolOptions& options);
    void set_free_objects(PrefabId prefab, std::int64_t count) { claims_.set_capacity(resource_of(prefab), count); }
    void set_can_recycle(PrefabId prefab, bool can) { claims_.set_can_recycle(resource_of(prefab), can); }
    // After the tally's `alive` or the chapter's cap has changed.
    void update_cap() {
        if (plan_.chapter.max_alive)
            claims_.set_capacity(chapter_cap, plan_.chapter.max_alive->value - tally_.alive);
    }
    // Where the plan has prefabs with caps: after one's living monsters have changed.
    SPAWNWELL_DETAIL_APART void count_living(PrefabId prefab, std::int64_t change);
    // Whether the pool has an object beyond those that orders ahead of `rank` have set aside.
    bool has_spare(PrefabId prefab, Rank rank) { return claims_.has_spare(resource_of(prefab), rank); }

    // Calls `visit(prefab, objects)` for each pool in which the order sets objects aside.
    template <class Visit>
    void for_each_claimed_pool(Index order, Visit visit) const {
        claims_.for_each_claim(order, [&](Index resource, std::int64_t need) {
            if (resource != chapter_cap && !is_prefab_cap(resource))
                visit(prefab_of(resource), need);
        });
    }
    // How many of the run's next picks can ever be alive together under its caps and in its pools, but at least one.
    std::int64_t picks_that_fit(const Run& run);
    // `run` is the order's own, and is read only for a batch.
    void claim_again(Index order, const Run* run);
    template <class Runs>
    void claim_all_again(const Runs& runs) {
        for (Index order = 0; order < orders_.size(); ++order) {
            if (const Order& own = orders_[order]; own.kind != Order::Kind::gone)
                claim_again(order, own.kind == Order::Kind::batch ? &runs[own.origin.run] : nullptr);
        }
    }

    // `data` must have its turns already.
    void save(SchedulerData& data) const;
    // Into a cleared queue, at the snapshot's time. Claims must then be made again.
    void restore(const SchedulerData& data);
    [[nodiscard]] std::string_view validate() const;

private:
    struct PoolPolicy {
        bool is_bounded = false;
        WhenEmpty when_empty = WhenEmpty::grow;
        // The most objects that a batch can wait for.
        std::int64_t limit = INT64_MAX;
        // Scratch, for adding up a batch's needs.
        std::int64_t needed = 0;
    };

    static constexpr Index chapter_cap = 0;
    // Each prefab has two: its pool and its cap.
    [[nodiscard]] Index resource_of(PrefabId prefab) const { return pools_.place_of(prefab) * 2 - 1; }
    [[nodiscard]] Index cap_of(PrefabId prefab) const { return resource_of(prefab) + 1; }
    static bool is_prefab_cap(Index resource) { return resource != chapter_cap && resource % 2 == 0; }
    [[nodiscard]] PrefabId prefab_of(Index resource) const { return prefabs()[(resource - 1) / 2]; }
    static PoolPolicy policy_for(const PoolOptions& options);

    void count_parked(Index order, std::int64_t change) {
        parked_ += change;
        parked_requests_ += orders_[order].is_pending() ? change : 0;
    }
    Index add(Order::Kind kind, Pick pick, const Origin& origin);
    void fill_pending(Index order, const Order& from);
    void claim(Index order, const Run* run);
    SPAWNWELL_DETAIL_APART void claim_several(Index order, const Run* run);
    void claim_chapter_cap(Index order, std::int64_t need);
    SPAWNWELL_DETAIL_APART void claim_prefab_cap(Index order, PrefabId prefab, std::int64_t need);
    SPAWNWELL_DETAIL_APART void uncount_drawn(Index order);
    // The most of the prefab that one batch can wait for.
    [[nodiscard]] std::int64_t limit_of(PrefabId prefab) const;
    void claim_pool(Index order, PrefabId prefab, std::int64_t need);
    [[nodiscard]] std::uint64_t place_in_line(Index order, std::uint64_t serial) const;
    void give_to(const RunOrders& orders, Index run);

    const Plan& plan_;
    Clock& clock_;
    Tally& tally_;
    PrefabCaps& caps_;
    ClaimQueue claims_;
    // Each has the index of its entry in `claims_`.
    std::vector<Order> orders_;
    std::vector<RunOrders> runs_;
    std::int64_t parked_ = 0;
    std::int64_t parked_requests_ = 0;
    PrefabMap<PoolPolicy> pools_;
    // Scratch: the pools whose `needed` is above 0.
    std::vector<PrefabId> needed_;
    // Scratch.
    std::vector<Index> woken_;
};

} // namespace spawnwell::detail
