#pragma once

#include "spawnwell/pool/pool_manager.hpp"
#include "spawnwell/spawn/scheduler.hpp"

#include <variant>

namespace spawnwell {

namespace detail {

template <class T, class Original>
void give_original(PoolManager<T>& pools, std::string_view name, Original original) {
    pools.set_original(name, std::move(original));
}

template <class T, class... Originals>
void give_original(PoolManager<T>& pools, std::string_view name, std::variant<Originals...> original) {
    std::visit([&](auto& one) { pools.set_original(name, std::move(one)); }, original);
}

} // namespace detail

/// A Scheduler whose slots hold the objects of a PoolManager, which must outlive it.
template <class T>
class Director : public Scheduler {
public:
    /// `make(const PrefabInfo&)` gives each prefab's original, whenever a chapter is loaded. It may return a T, a type
    /// derived from T, a Factory, or a std::variant of those.
    template <class Make, std::enable_if_t<std::is_invocable_v<Make&, const PrefabInfo&>, int> = 0>
    Director(const Chapter& chapter, PoolManager<T>& pools, Make make, SchedulerOptions options = {})
        : Scheduler(chapter, pools.table(), options,
                    [&pools, make = std::move(make)](const PrefabInfo& prefab) mutable {
                        detail::give_original(pools, prefab.name, make(prefab));
                    }) {}

    /// Every original is `T{}`.
    Director(const Chapter& chapter, PoolManager<T>& pools, SchedulerOptions options = {})
        : Director(chapter, pools, make_plain, options) {}

private:
    static T make_plain(const PrefabInfo& /*prefab*/) { return T{}; }
};

} // namespace spawnwell
