#pragma once

#include "spawnwell/pool/detail/table_access.hpp"
#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"

namespace spawnwell::detail {

// Owns a record for each living monster and lingering body, the bodies' timers, and the order in which pools recycle
// them. Each record has one slot of the table. It keeps the tally's `spawned`, `alive`, `peak_alive` and `escaped`.
class Population {
public:
    // `watcher` hears of the pools' changes, and of a monster whose slot the game releases.
    Population(SlotTable& table, SlotWatcher& watcher, Tally& tally)
        : table_(table), watcher_(TableAccess::watch(table, &watcher)), tally_(tally) {}
    Population(const Population&) = delete;
    Population& operator=(const Population&) = delete;
    // The monsters' slots stay in use.
    ~Population() { detach(); }
    // Stops watching the table. Nothing that needs the table may be called after it.
    void detach();

    // These two only ever add.
    void set_prefab_count(std::size_t prefabs) { pools_.resize(std::max(pools_.size(), prefabs)); }
    void set_run_count(Index runs) { runs_.resize(std::max<std::size_t>(runs_.size(), runs)); }
    void reserve(std::size_t monsters, std::size_t bodies);
    // After this, the next `add` cannot throw, and likewise the next `add_body`.
    void reserve_one() { monsters_.reserve_one(); }
    void reserve_body() { bodies_.reserve_one(); }
    // Forgets all monsters, whose slots stay in use.
    void clear();
    void clear_tallies();
    // After the plan was replaced and the runs have moved.
    void carry(const PlanMatching& matching, std::span<const RunMove> moves, Index runs);

    const MonsterRecord& operator[](Index monster) const { return monsters_[monster]; }
    // `none` unless it is one of these living monsters.
    [[nodiscard]] Index find_living(SlotHandle handle) const {
        const Index monster = TableAccess::ticket(table_, handle, watcher_);
        return monster != none && monsters_[monster].is_alive() ? monster : none;
    }
    // `none` unless it is one of these timed objects.
    [[nodiscard]] Index find_timed_object(SlotHandle handle) const {
        const Index record = TableAccess::ticket(table_, handle, watcher_);
        return record != none && monsters_[record].is_timed_object() ? record : none;
    }
    // The living and the bodies. `visit(record)` may add and remove monsters.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
            if (!monsters_[monster].is_gone())
                visit(monsters_[monster]);
        }
    }

    // The handle must be in use. With an `id`, it is one that has been counted before.
    const MonsterRecord& add(SlotHandle handle, PrefabId prefab, const Origin& origin, Index point, Random random,
                             std::uint64_t id = 0);
    // Gives its record. The slot must be in use, and no scheduler's.
    Index add_timed_object(SlotHandle handle, Rank timer);
    // A living monster stops counting as alive. `remove` or `add_body` must follow.
    void strike_off(Index monster);
    void remove(Index monster);
    void add_body(Index monster, Rank timer);
    void remove_body(Index monster);
    // The run is over. Its monsters go on without it.
    void orphan(Index run) { give_to(std::exchange(runs_[run], {}), none); }
    // Moves the monster's stream on, so that each summons draws anew.
    Random next_summons(Index monster);

    // The body whose time ends first, or `none`.
    [[nodiscard]] Index first_body() const {
        return body_timers_.empty() ? none : bodies_[body_timers_.top(bodies_)].monster;
    }
    [[nodiscard]] Time next_timer() const {
        return body_timers_.empty() ? Time::max() : Time(bodies_[body_timers_.top(bodies_)].node.rank.due);
    }

    // Both give living monsters, oldest first. The list is good until the next call of either.
    std::span<const Index> living_of_runs(Index first, Index end);
    std::span<const Index> living(bool only_of_waves);

    // After a change of any pool's policy, call `list_for_recycling`.
    void set_recycles(PrefabId prefab, bool recycles) { pools_[prefab.index()].recycles = recycles; }
    void list_for_recycling();
    // The body that died first, else the oldest living monster, else `none`.
    [[nodiscard]] Index next_to_recycle(PrefabId prefab) const {
        const PoolRecords& pool = pools_[prefab.index()];
        return pool.bodies.first != none ? pool.bodies.first : pool.living.first;
    }

    [[nodiscard]] PrefabTally tally(PrefabId prefab) const {
        return prefab.index() < pools_.size() ? pools_[prefab.index()].tally : PrefabTally{};
    }
    void count_skipped(PrefabId prefab, std::int64_t count) { pools_[prefab.index()].tally.skipped += count; }
    void count_escaped() { ++tally_.escaped; }
    void count_recycled(PrefabId prefab) { ++pools_[prefab.index()].tally.recycled; }

    // `data` must have its pools already.
    void save(SnapshotData& data, const Plan& plan) const;
    // Into a cleared population, once the table is restored.
    SPAWNWELL_DETAIL_FLAT void restore(const SnapshotData& data, const Plan& plan);
    [[nodiscard]] std::string_view validate() const;

private:
    struct BodyTimer {
        HeapNode node;
        Index monster = none;
    };

    struct PoolRecords {
        bool recycles = false;
        // Both are empty unless it recycles.
        List living;
        List bodies;
        PrefabTally tally;
    };

    // Takes a record for a slot, and claims the slot.
    Index take(SlotHandle handle, PrefabId prefab, std::uint64_t id);
    void list_in_pool(Index monster);
    void unlist_from_pool(Index monster);
    void give_to(const List& monsters, Index run);
    std::span<const Index> gathered_by_age();

    SlotTable& table_;
    Index watcher_;
    Tally& tally_;
    Slab<MonsterRecord> monsters_;
    Slab<BodyTimer> bodies_;
    Heap<> body_timers_;
    // Each run's living monsters.
    std::vector<List> runs_;
    std::vector<PoolRecords> pools_;
    // Scratch.
    std::vector<Index> gathered_;
};

} // namespace spawnwell::detail
