#pragma once

#include "spawnwell/pool/detail/table_snapshot.hpp"
#include "spawnwell/spawn/detail/run/clock.hpp"
#include "spawnwell/spawn/detail/run/records.hpp"
#include "spawnwell/spawn/detail/run/turn_starts.hpp"
#include "spawnwell/spawn/scheduler.hpp"

namespace spawnwell::detail {

// A scheduler's state between its records and a snapshot's bytes. It holds only what cannot be worked out again, so
// that no counter or link in a snapshot can contradict another.
//
// Here a prefab is a place in `table->pools`, and a point is its rank by name: ids depend on the order of keys.
struct SchedulerData {
    struct PoolTally {
        PrefabId pool;
        PrefabTally tally;
        std::size_t earlier_peak = 0;
    };

    // Objects that the rest of a batch counts on.
    struct Promise {
        PrefabId pool;
        std::int64_t objects = 0;
    };

    // A spawn that waits until the game has read the changes to objects that came before it.
    struct HeldSpawn {
        Time time{};
        SlotHandle monster;
        std::uint64_t id = 0;
        std::uint64_t parent = 0;
        PrefabId pool;
        SpawnerId spawner;
        std::uint32_t wave = 0;
        Index point = none;
        Position position;
        std::optional<Time> lifetime;
        std::uint64_t traits = 0;
    };

    struct Monster {
        Index slot = 0;
        std::uint64_t id = 0;
        Random random;
        Origin origin;
    };

    // Where the monster in a slot appeared.
    struct Birthplace {
        Index slot = 0;
        Position position;
    };

    struct Body {
        Index slot = 0;
        std::uint64_t id = 0;
        Rank timer;
    };

    struct Entry {
        enum class Place : std::uint8_t { outside, queued, parked };

        Order order;
        Place place = Place::outside;
        Rank rank;
        // Not saved: the order that it was taken from.
        Index index = none;
    };

    struct Rest {
        Index spawner = 0;
        Time since{};
    };

    // The next `size` of `stats` are those of the monster in a slot, or of the entry at a place.
    struct StatRow {
        bool is_waiting = false;
        Index key = 0;
        Index size = 0;
        std::uint64_t traits = 0;
    };

    // One choice of a bag.
    struct BagShare {
        std::int64_t full = 0;
        std::int64_t left = 0;
    };

    // Kept squads are numbered in the order of their first members.
    struct SquadMember {
        // As for `origin_at`.
        Index place = 0;
        Index squad = 0;
    };

    struct OpenTurn : Turn {
        Index slot = 0;
    };

    struct RunState {
        Progress progress;
        Time timer{};
    };

    struct Setting {
        std::int64_t steps = 0;
        bool is_set = false;
    };

    // The id of one of `table->pools`. Null for a place that is none of them, and for a prefab that is unknown here.
    [[nodiscard]] PrefabId prefab_of(PrefabId pool) const {
        return pool.index() < table->pools.size() ? table->pools[pool.index()].prefab : PrefabId{};
    }

    // The monsters', then the entries'.
    [[nodiscard]] std::size_t origin_count() const { return monsters.size() + entries.size(); }
    Origin& origin_at(Index place) {
        return place < monsters.size() ? monsters[place].origin : entries[place - monsters.size()].order.origin;
    }

    // Calls `visit(slot)` for each slot of its monsters and bodies, and of those that are leaving. It must be sound.
    template <class Visit>
    void for_each_slot(Visit visit) const {
        const auto visit_if_good = [&](SlotHandle handle) {
            if (handle.index() < table->slots.size() && matches(table->slots[handle.index()].generation, handle))
                visit(handle.index());
        };
        for (const Monster& monster : monsters)
            visit(monster.slot);
        for (const Body& body : bodies)
            visit(body.slot);
        for (const Notice& notice : notices)
            visit_if_good(notice.returns());
        visit_if_good(returning);
    }

    // Not saved: the table of its snapshot, and whether a living scheduler has been found for it.
    const TableSnapshot* table = nullptr;
    bool is_paired = false;

    // Which scheduler it is. The name is its chapter's.
    std::string name;
    std::uint32_t serial = 0;
    bool is_camp = false;
    std::uint64_t fingerprint = 0;
    std::uint64_t seed = 0;
    Outcome outcome = Outcome::running;
    EndedBy ended_by = EndedBy::goal;
    Clock clock;
    bool population_changed = false;
    bool counts_are_stale = false;
    std::int64_t in_this_instant = 0;
    Time last_turn_end{};
    Index leader = none;
    Upcoming upcoming;
    Index latest_list = 0;
    std::vector<Index> detour;
    std::int64_t spawned = 0;
    std::int64_t peak_alive = 0;
    std::int64_t escaped = 0;
    SlotHandle returning;

    std::vector<PoolTally> tallies;
    // The chapter's own first, then the waves' by age. The next four go through their spawners in that order.
    std::vector<OpenTurn> turns;
    std::vector<RunState> runs;
    std::vector<Index> decks;
    std::vector<BagShare> bags;
    std::vector<Pick> picks;
    std::vector<Index> touched;
    std::vector<Entry> entries;
    std::vector<Monster> monsters;
    std::vector<Birthplace> birthplaces;
    std::vector<Body> bodies;
    std::vector<Notice> notices;
    std::vector<std::int64_t> keep_overrides;
    // Each by name.
    std::vector<PointState> points;
    std::vector<SignalState> signals;
    std::vector<Setting> variables;
    std::vector<Rest> rests;
    std::vector<SquadMember> squad_members;
    std::vector<TurnStarts::Entry> turn_starts;
    // Here a stat's id is a place in `stat_names`.
    std::vector<std::string> stat_names;
    std::vector<StatRow> stat_rows;
    std::vector<Stat> stats;
    // Empty, or as `bytes_of` gives it.
    std::vector<std::byte> chapter;
    // A batch that is half out. Its order is a place in `entries`.
    Emission emission;
    std::vector<Position> spots;
    std::vector<Promise> promises;
    bool has_given_offer = false;
    // A reload is to be applied once the batch is out and the events before it are read.
    bool awaits_reload = false;
    // At most one.
    std::vector<HeldSpawn> held;
    std::vector<Stat> held_stats;

    // Scratch.
    std::vector<bool> seen;
    std::vector<Index> run_places;
    std::vector<std::int64_t> batch_sizes;
    std::vector<Index> squad_runs;
};

// A table with all its schedulers. Before version 3 it has just one, and the others' monsters are left out.
struct SnapshotData {
    // Of the bytes that it was read from.
    std::uint32_t version = snapshot_version;
    // A player's saved game, and no rollback.
    bool is_players = false;
    std::uint32_t next_serial = 0;
    std::uint64_t camp_seeds = 0;
    TableSnapshot table;
    // In order of serial.
    std::vector<SchedulerData> parts;

    // Scratch, by slot.
    std::vector<bool> seen;
};

inline Index saved_point(Index point, const Plan& plan) {
    return point != none ? plan.point_ranks[point] : none;
}

inline Index restored_point(Index rank, const Plan& plan) {
    return rank != none ? plan.points_by_name[rank] : none;
}

inline Origin saved_origin(Origin origin, const Plan& plan) {
    origin.point = saved_point(origin.point, plan);
    return origin;
}

inline Origin restored_origin(Origin origin, const Plan& plan) {
    origin.point = restored_point(origin.point, plan);
    return origin;
}

// Traits that the plan no longer has are left out.
inline std::uint64_t saved_traits(const Traits& traits, const Plan& plan) {
    std::uint64_t bits = 0;
    for (const TraitInfo& trait : traits)
        bits |= plan.trait_list->bit_of(trait.id);
    return bits;
}

void encode(SnapshotData& data, std::vector<std::byte>& bytes);

// Makes the checksum, which is their last eight, fit the other bytes.
void seal(std::span<std::byte> bytes);

// Judges the header, the checksum and the lengths.
Restored decode(std::span<const std::byte> bytes, SnapshotData& data);

// Whether its table is whole, and no two of its monsters have one slot.
bool has_sound_slots(SnapshotData& data);

// Whether every other index and number in a part is one that this plan could have. Its pools must have their prefabs.
bool is_sound(SchedulerData& data, const Plan& plan);

// Fills in what a sound part of an earlier version lacks.
void migrate(SchedulerData& data, std::uint32_t version, const Plan& plan);

} // namespace spawnwell::detail
