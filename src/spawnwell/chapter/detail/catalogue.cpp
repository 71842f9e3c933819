#include "spawnwell/chapter/detail/catalogue.hpp"

#include "spawnwell/chapter/detail/text.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace spawnwell::detail {

namespace {

std::size_t size_of(const Whole& number) {
    return static_cast<std::size_t>(std::clamp<std::int64_t>(number.value, 0, limits::count));
}

std::optional<std::size_t> look_up(const std::unordered_map<std::string_view, std::size_t>& indices,
                                   std::string_view name) {
    const auto found = indices.find(name);
    return found != indices.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace

std::vector<std::size_t> sort_graph(const std::vector<std::vector<std::size_t>>& edges,
                                    const std::function<void(std::span<const std::size_t>)>& on_cycle) {
    constexpr std::size_t fresh = SIZE_MAX;
    constexpr std::size_t done = SIZE_MAX - 1;
    std::vector<std::size_t> depth(edges.size(), fresh);
    std::vector<std::size_t> next_edge(edges.size());
    std::vector<std::size_t> path;
    std::vector<std::size_t> order;
    order.reserve(edges.size());
    // Only cycles that share no node with one already reported, which keeps the work linear.
    std::size_t reported = 0;
    for (std::size_t root = 0; root < edges.size(); ++root) {
        if (depth[root] != fresh)
            continue;
        depth[root] = 0;
        for (path.push_back(root); !path.empty();) {
            const std::size_t node = path.back();
            if (next_edge[node] == edges[node].size()) {
                depth[node] = done;
                order.push_back(node);
                path.pop_back();
                reported = std::min(reported, path.size());
            } else if (const std::size_t to = edges[node][next_edge[node]++]; depth[to] == fresh) {
                depth[to] = path.size();
                path.push_back(to);
            } else if (depth[to] != done && depth[to] >= reported && on_cycle) {
                on_cycle(std::span<const std::size_t>(path).subspan(depth[to]));
                reported = path.size();
            }
        }
    }
    return order;
}

Catalogue::Catalogue(const Chapter& source)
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

std::optional<std::size_t> Catalogue::find(std::string_view name) const {
    return look_up(indices_, name);
}

double Catalogue::least_cost(const Spawner& spawner) const {
    double least = std::numeric_limits<double>::max();
    for_each_prefab(spawner, [&](const Reference& name) {
        if (const auto prefab = find(name.name))
            least = std::min(least, chapter.prefabs[*prefab].cost.value);
    });
    return least;
}

std::vector<std::pair<std::size_t, std::int64_t>> Catalogue::members(const Spawner& spawner) const {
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

Groups::Groups(std::span<const Spawner> spawners) {
    for (std::size_t i = 0; i < spawners.size(); ++i) {
        if (spawners[i].name.empty())
            continue;
        const auto [place, is_new] = indices_.try_emplace(spawners[i].name, members.size());
        if (is_new)
            members.emplace_back();
        members[place->second].push_back(i);
    }
}

std::optional<std::size_t> Groups::find(std::string_view name) const {
    return look_up(indices_, name);
}

std::vector<std::vector<std::size_t>> Groups::wait_graph(std::span<const Spawner> spawners) const {
    std::vector<std::vector<std::size_t>> edges(spawners.size());
    for (std::size_t i = 0; i < spawners.size(); ++i) {
        for (const auto* names : {&spawners[i].after_spawned, &spawners[i].after_dead}) {
            for (const Reference& name : *names) {
                if (const auto group = find(name.name))
                    edges[i].push_back(spawners.size() + *group);
            }
        }
    }
    edges.insert(edges.end(), members.begin(), members.end());
    return edges;
}

std::string_view name_or_prefab(const Spawner& spawner) {
    if (!spawner.name.empty() || (spawner.prefabs.empty() && spawner.squad.empty()))
        return spawner.name;
    if (spawner.prefabs.empty())
        return spawner.squad.front().name;
    const auto by_name = [](const NamedValue& a, const NamedValue& b) { return a.key.name < b.key.name; };
    return std::min_element(spawner.prefabs.begin(), spawner.prefabs.end(), by_name)->key.name;
}

std::string label_of(const Spawner& spawner) {
    if (name_or_prefab(spawner).empty())
        return "this spawner";
    return join(spawner.name.empty() ? "the spawner of " : "spawner ", in_quotes(name_or_prefab(spawner)));
}

} // namespace spawnwell::detail
