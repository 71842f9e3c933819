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
// Here a prefab is a place in `table.pools`, and a point is its rank by name: ids depend on the order of keys.
struct SnapshotData {
    struct Pool {
        std::uint64_t name = 0;
        PrefabTally tally;
    };

    struct Monster {
        Index slot = 0;
        std::uint64_t id = 0;
        Random random;
        Origin origin;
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

    // The id of one of `table.pools`. Null for a place that is none of them, and for a prefab that is unknown here.
    [[nodiscard]] PrefabId prefab_of(PrefabId pool) const {
        return pool.index() < table.pools.size() ? table.pools[pool.index()].prefab : PrefabId{};
    }

    // The monsters', then the entries'.
    [[nodiscard]] std::size_t origin_count() const { return monsters.size() + entries.size(); }
    Origin& origin_at(Index place) {
        return place < monsters.size() ? monsters[place].origin : entries[place - monsters.size()].order.origin;
    }

    // Of the bytes that it was read from.
    std::uint32_t version = snapshot_version;
    std::uint64_t fingerprint = 0;
    std::uint64_t seed = 0;
    Outcome outcome = Outcome::running;
    Clock clock;
    bool population_changed = false;
    bool counts_are_stale = false;
    std::int64_t in_this_instant = 0;
    Time last_turn_end{};
    Index leader = none;
    Upcoming upcoming;
    std::int64_t spawned = 0;
    std::int64_t peak_alive = 0;
    std::int64_t escaped = 0;
    SlotHandle returning;

    TableSnapshot table;
    std::vector<Pool> pools;
    // The chapter's own first, then the waves' by age. The next four go through their spawners in that order.
    std::vector<OpenTurn> turns;
    std::vector<RunState> runs;
    std::vector<Index> decks;
    std::vector<BagShare> bags;
    std::vector<Pick> picks;
    std::vector<Index> touched;
    std::vector<Entry> entries;
    std::vector<Monster> monsters;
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
    // Empty, or as `append_chapter` writes it.
    std::vector<std::byte> chapter;

    // Scratch.
    std::vector<bool> seen;
    std::vector<Index> run_places;
    std::vector<std::int64_t> batch_sizes;
    std::vector<Index> squad_runs;
};

inline Origin saved_origin(Origin origin, const Plan& plan) {
    origin.point = origin.point != none ? plan.point_ranks[origin.point] : none;
    return origin;
}

inline Origin restored_origin(Origin origin, const Plan& plan) {
    origin.point = origin.point != none ? plan.points_by_name[origin.point] : none;
    return origin;
}

void encode(SnapshotData& data, std::vector<std::byte>& bytes);

// Makes the checksum, which is their last eight, fit the other bytes.
void seal(std::span<std::byte> bytes);

// Judges the header, the checksum and the lengths.
Restored decode(std::span<const std::byte> bytes, SnapshotData& data);

// Whether every index and number in it is one that this plan could have. Its pools must have their prefabs.
bool is_sound(SnapshotData& data, const Plan& plan);

// Fills in what a sound snapshot of an earlier version lacks.
void migrate(SnapshotData& data, const Plan& plan);

} // namespace spawnwell::detail
