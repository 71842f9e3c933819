#pragma once

#include "spawnwell/pool/pool_manager.hpp"
#include "spawnwell/spawn/scheduler.hpp"

namespace spawnwell {

struct MonsterSpawnOptions {
    struct Choice {
        std::string prefab;
        double weight = 1;
    };

    /// Prefabs that the pools know.
    std::vector<Choice> prefabs = {};
    std::int64_t keep = 0;
    /// A reserved spawn appears after a random delay between these two.
    Time least_delay{};
    Time most_delay{};
    Position position{};
    double radius = 0;
    std::uint64_t seed = 1;
    bool offers = false;
};

namespace detail {
// A chapter with one spawner, at a point named "spawn". It has only those of the prefabs that are known.
Chapter chapter_for(const MonsterSpawnOptions& options, const std::function<bool(std::string_view)>& is_known);
} // namespace detail

/// Keeps a target number of monsters alive, with no chapter. While reserved + alive is below the target, it reserves a
/// spawn. It leaves the pools' sizes alone, so several can share them. The pools must outlive it.
class MonsterSpawn : private Scheduler {
public:
    /// If an option is wrong, nothing spawns and `diagnostics` says why.
    template <class T>
    MonsterSpawn(PoolManager<T>& pools, const MonsterSpawnOptions& options)
        : MonsterSpawn(pools.table(), options, [&pools](std::string_view name) { return bool{pools.find(name)}; }) {}

    /// Lowering the target cancels the newest reservations and kills nobody. False for a count out of range.
    bool set_keep_monster_count(std::int64_t count);
    [[nodiscard]] std::int64_t keep_monster_count() const;
    /// Reservations are made and cancelled by `advance`.
    [[nodiscard]] std::int64_t reserved() const { return tally().reserved; }
    [[nodiscard]] std::int64_t alive() const { return tally().alive; }
    bool move_to(Position position);

    using Scheduler::advance;
    using Scheduler::diagnostics;
    using Scheduler::is_alive;
    using Scheduler::next_due;
    using Scheduler::now;
    using Scheduler::refuse;
    using Scheduler::report_death;
    using Scheduler::report_escape;
    using Scheduler::restart;

    /// The handle of a type that is no Poolable is another pool's, and could match a monster by chance.
    template <class U>
    requires(detail::Unrelated<U, Poolable>) bool report_death(Handle<U> monster, Position position = {},
                                                               Body body = Body::returns) = delete;
    template <class U>
    requires(detail::Unrelated<U, Poolable>) bool report_escape(Handle<U> monster) = delete;
    template <class U>
    requires(detail::Unrelated<U, Poolable>) bool is_alive(Handle<U> monster) const = delete;

private:
    MonsterSpawn(SlotTable& table, const MonsterSpawnOptions& options,
                 const std::function<bool(std::string_view)>& is_known);
};

} // namespace spawnwell
