#pragma once

#include "spawnwell/spawn/detail/run/game_inputs.hpp"
#include "spawnwell/spawn/detail/run/spawn_queue.hpp"
#include "spawnwell/spawn/detail/run/spawner_runs.hpp"
#include "spawnwell/spawn/detail/world/shared_pools.hpp"

namespace spawnwell::detail {

// Owns the order that is on its way out, one event at a time: how far it has come, its spots, and the objects that are
// promised to the rest of it. Nothing is promised while it is idle.
class BatchEmitter {
public:
    enum class Step : std::uint8_t {
        // Show the game `offer()`.
        offer,
        // Make `member()` appear at `spot()`, then call `next_member`.
        place,
        // A pick was refused, or has no point that is on.
        pass,
    };

    BatchEmitter(const Plan& plan, SharedPools& pools, const GameInputs& inputs, SpawnQueue& queue, SpawnerRuns& runs,
                 bool offers)
        : plan_(plan), pools_(pools), inputs_(inputs), queue_(queue), runs_(runs), offers_(offers) {}

    void add_prefab(PrefabId prefab) { promised_.add(prefab); }
    // `members` is the most prefabs that one pick or batch can have.
    void reserve(std::size_t members);

    [[nodiscard]] bool is_busy() const { return now_.order != none; }
    // `none` while it is idle.
    [[nodiscard]] Index order() const { return now_.order; }
    // Whether the order is this run's batch or reservation.
    [[nodiscard]] bool is_for(Index run) const {
        return is_busy() && !queue_[order()].is_pending() && queue_[order()].origin.run == run;
    }

    // The order is taken out of the queue, but children stay in it and come one at a time.
    void begin(Index order);
    // At any time. It takes back what is still promised.
    void end();
    Step next_step();
    // Whether each pick has been placed or refused.
    [[nodiscard]] bool is_through() const { return is_busy() && now_.pick == now_.picks; }
    // They gather at the front of the run's picks, as what is left of the batch.
    [[nodiscard]] std::int64_t refusals() const { return now_.refusals; }

    // False if the last pick has passed for want of a point that is on.
    [[nodiscard]] bool found_spots() const { return !spots_.empty(); }

    // Its lists are good until the next call.
    [[nodiscard]] Offer offer() const {
        return {SpawnerId(queue_[order()].origin.spawner), PointId(now_.point), current_pick(), spots_};
    }
    // False unless a pick is on offer.
    bool refuse();

    [[nodiscard]] PrefabId member() const { return current_pick()[now_.member]; }
    [[nodiscard]] const Position& spot() const { return spots_[now_.member]; }
    [[nodiscard]] Index point() const { return now_.point; }
    // The order's place in the queue when it began.
    [[nodiscard]] Rank rank() const { return now_.rank; }
    // Makes one promised object free for the next `acquire`. False if none of this prefab is promised.
    bool take_promised(PrefabId prefab);
    void next_member();
    // True if this pick of the order was already accepted.
    [[nodiscard]] bool has_accepted(std::int64_t pick) const {
        return pick >= now_.refusals && pick < now_.pick + (now_.stage == Stage::placing ? 1 : 0);
    }
    // Those of an accepted pick that have not appeared yet.
    [[nodiscard]] std::int64_t members_to_come() const;

    // `data` must have its entries already.
    void save(SchedulerData& data) const;
    // While it is idle. The queue must give the snapshot's entries their places as indices.
    void restore(const SchedulerData& data);
    [[nodiscard]] std::string_view validate() const;

private:
    using Stage = Emission::Stage;

    [[nodiscard]] Run& run() const { return runs_[queue_[order()].origin.run]; }
    [[nodiscard]] std::span<const PrefabId> current_pick() const;
    bool choose_spots();
    SPAWNWELL_DETAIL_APART bool choose_spot_of_request();
    SPAWNWELL_DETAIL_APART bool choose_spots_at_point(Run& run);
    Index deal_point(Run& run) const;
    void promise(PrefabId prefab, std::int64_t objects);
    void accept_pick();
    SPAWNWELL_DETAIL_APART void keep_refused_pick();

    const Plan& plan_;
    SharedPools& pools_;
    const GameInputs& inputs_;
    SpawnQueue& queue_;
    SpawnerRuns& runs_;
    bool offers_;
    Emission now_;
    std::vector<Position> spots_;
    // By prefab, and the prefabs that have been promised any.
    PrefabMap<std::int64_t> promised_;
    std::vector<PrefabId> promised_prefabs_;
};

} // namespace spawnwell::detail
