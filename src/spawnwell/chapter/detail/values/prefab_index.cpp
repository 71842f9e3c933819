#include "spawnwell/chapter/detail/values/prefab_index.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace spawnwell::detail {

namespace {

std::size_t size_of(const Whole& number) {
    return static_cast<std::size_t>(std::clamp<std::int64_t>(number.value, 0, limits::count));
}

} // namespace

PrefabIndex::PrefabIndex(const Chapter& source)
    : chapter(source), children(source.prefabs.size()), options(source.prefabs.size()), settings(source.prefabs.size()),
      can_spawn(source.prefabs.size()) {
    for (std::size_t i = 0; i < chapter.prefabs.size(); ++i)
        indices_.emplace(chapter.prefabs[i].name, i);
    for (std::size_t i = 0; i < chapter.prefabs.size(); ++i) {
        options[i] = {.size = size_of(chapter.pool_size), .poolable = chapter.prefabs[i].poolable};
        for (const Prefab::Child& child : chapter.prefabs[i].on_death) {
            if (const auto index = find(child.prefab.name); index && child.count.value > 0)
                children[i].push_back(*index);
        }
    }
    for (const PoolSetting& pool : chapter.pools) {
        const auto index = find(pool.prefab.name);
        if (!index)
            continue;
        settings[*index] = &pool;
        PoolOptions& own = options[*index];
        own.when_empty = pool.when_empty;
        own.max = pool.max ? size_of(*pool.max) : own.max;
        own.size = pool.size ? size_of(*pool.size) : std::min(own.size, own.max);
    }

    std::vector<std::size_t> reached;
    const auto reach = [&](std::optional<std::size_t> prefab) {
        if (prefab && !can_spawn[*prefab]) {
            can_spawn[*prefab] = true;
            reached.push_back(*prefab);
        }
    };
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* /*wave*/) {
        for_each_prefab(spawner, [&](const Reference& prefab) { reach(find(prefab.name)); });
    });
    for (std::size_t i = 0; i < reached.size(); ++i) // NOLINT(modernize-loop-convert): the list grows
        std::for_each(children[reached[i]].begin(), children[reached[i]].end(), reach);
}

std::optional<std::size_t> PrefabIndex::find(std::string_view name) const {
    const auto found = indices_.find(name);
    return found != indices_.end() ? std::optional(found->second) : std::nullopt;
}

double PrefabIndex::least_cost(const Spawner& spawner) const {
    double least = std::numeric_limits<double>::max();
    for_each_prefab(spawner, [&](const Reference& name) {
        if (const auto prefab = find(name.name))
            least = std::min(least, chapter.prefabs[*prefab].cost.value);
    });
    return least;
}

double PrefabIndex::highest_cost(const Spawner& spawner) const {
    double highest = 0;
    for_each_prefab(spawner, [&](const Reference& name) {
        if (const auto prefab = find(name.name))
            highest = std::max(highest, chapter.prefabs[*prefab].cost.value);
    });
    return highest;
}

std::vector<std::pair<std::size_t, std::int64_t>> PrefabIndex::members(const Spawner& spawner) const {
    std::vector<std::pair<std::size_t, std::int64_t>> found;
    std::map<std::size_t, std::size_t> places;
    for_each_prefab(spawner, [&](const Reference& name) {
        const auto prefab = find(name.name);
        if (!prefab)
            return;
        if (!spawner.squad.empty() && !places.emplace(*prefab, found.size()).second)
            ++found[places[*prefab]].second;
        else
            found.emplace_back(*prefab, 1);
    });
    return found;
}

} // namespace spawnwell::detail
