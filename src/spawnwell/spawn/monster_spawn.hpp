#pragma once

#include "spawnwell/spawn/director.hpp"

namespace spawnwell {

struct MonsterSpawnOptions {
    struct Choice {
        std::string prefab;
        double weight = 1;
    };

    /// Prefabs that the game has registered, or that a chapter on the same pools defines.
    std::vector<Choice> prefabs = {};
    std::int64_t keep = 0;
    /// A reserved spawn appears after a random delay between these two.
    Time least_delay{};
    Time most_delay{};
    Position position{};
    double radius = 0;
    /// With none, the MonsterSpawns of a manager get 1, 2, 3 and so on, so each rolls its own dice.
    std::optional<std::uint64_t> seed = {};
    bool offers = false;
};

/// Keeps a target number of monsters alive: while reserved + alive is below the target, it reserves a spawn.
/// Any number can share a manager, which must outlive them. If an option is wrong, nothing spawns and `diagnostics`
/// says why.
class MonsterSpawn : private Scheduler {
public:
    /// Takes its prefabs' stats and children, and its pools' sizes, from the chapter, whose own spawners it leaves out.
    /// A prefab that nobody has given an original gets `T{}`.
    template <class T>
    MonsterSpawn(const Chapter& chapter, PoolManager<T>& pools, const MonsterSpawnOptions& options)
        : MonsterSpawn(&chapter, pools.table(), options, detail::default_originals(pools)) {}

    /// Takes them from the chapters of the directors on the same pools, and follows those as they change.
    template <class T>
    MonsterSpawn(PoolManager<T>& pools, const MonsterSpawnOptions& options)
        : MonsterSpawn(nullptr, pools.table(), options, detail::default_originals(pools)) {}

    /// Lowering the target cancels the newest reservations and kills nobody. False for a count out of range.
    bool set_keep_monster_count(std::int64_t count);
    [[nodiscard]] std::int64_t keep_monster_count() const;
    /// Reservations are made and cancelled by `advance`.
    [[nodiscard]] std::int64_t reserved() const { return tally().reserved; }
    [[nodiscard]] std::int64_t alive() const { return tally().alive; }
    bool move_to(Position position);

    using Scheduler::advance;
    using Scheduler::change_chapter;
    using Scheduler::diagnostics;
    using Scheduler::for_each_monster;
    using Scheduler::is_alive;
    using Scheduler::next_due;
    using Scheduler::now;
    using Scheduler::push_after;
    using Scheduler::refuse;
    using Scheduler::reload;
    using Scheduler::report_death;
    using Scheduler::report_escape;
    using Scheduler::restart;
    using Scheduler::restore;
    using Scheduler::save;
    using Scheduler::save_with_chapter;
    using Scheduler::set_paused;
    using Scheduler::set_variable;
    using Scheduler::stat;

    /// The handle of a type that is no Poolable cannot be a monster's.
    template <class U>
    requires(detail::Unrelated<U, Poolable>) bool report_death(Handle<U> monster, Position position,
                                                               Body body = Body::returns) = delete;
    template <class U>
    requires(detail::Unrelated<U, Poolable>) bool report_death(Handle<U> monster, detail::NoPosition none = {},
                                                               Body body = Body::returns) = delete;
    template <class U>
    requires(detail::Unrelated<U, Poolable>) bool report_escape(Handle<U> monster) = delete;
    template <class U>
    requires(detail::Unrelated<U, Poolable>) bool is_alive(Handle<U> monster) const = delete;

private:
    MonsterSpawn(const Chapter* chapter, SlotTable& table, const MonsterSpawnOptions& options, Prepare by_default);
};

} // namespace spawnwell
