#pragma once

#include "spawnwell/chapter/chapter.hpp"

#include <functional>
#include <span>
#include <string_view>
#include <unordered_map>

namespace spawnwell::detail {

// Calls `on_cycle` with the nodes of each cycle that it meets, and gives every node after those that it leads to.
// It works without recursion, because a chain can be long.
std::vector<std::size_t> sort_graph(const std::vector<std::vector<std::size_t>>& edges,
                                    const std::function<void(std::span<const std::size_t>)>& on_cycle);

// A chapter's prefabs by name, with their children and pools. Unknown names are passed over.
class Catalogue {
public:
    explicit Catalogue(const Chapter& source);

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    // The least cost among a budget spawner's prefabs.
    [[nodiscard]] double least_cost(const Spawner& spawner) const;

    // Each prefab that a pick can bring, with how many of it.
    [[nodiscard]] std::vector<std::pair<std::size_t, std::int64_t>> members(const Spawner& spawner) const;

    const Chapter& chapter;
    // All of these go by the prefab's place in the chapter.
    std::vector<std::vector<std::size_t>> children;
    std::vector<PoolOptions> options;
    std::vector<const PoolSetting*> settings;
    std::vector<bool> can_spawn;

    [[nodiscard]] bool has_pool(std::size_t prefab) const {
        return options[prefab].poolable && (can_spawn[prefab] || settings[prefab] != nullptr);
    }

private:
    std::unordered_map<std::string_view, std::size_t> indices_;
};

// The spawners of one list that share a name.
class Groups {
public:
    explicit Groups(std::span<const Spawner> spawners);

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    std::vector<std::vector<std::size_t>> members;

    // What waits for what. Spawners come first, then the groups, each of which leads to its members.
    [[nodiscard]] std::vector<std::vector<std::size_t>> wait_graph(std::span<const Spawner> spawners) const;

private:
    std::unordered_map<std::string_view, std::size_t> indices_;
};

// For messages: `spawner "boss"`, or `the spawner of "Ogre"`.
std::string label_of(const Spawner& spawner);

// With no name: the first of its squad, or of its prefabs by name, since the order of keys must not matter.
std::string_view name_or_prefab(const Spawner& spawner);

} // namespace spawnwell::detail
