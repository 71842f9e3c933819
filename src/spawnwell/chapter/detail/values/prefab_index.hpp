#pragma once

#include "spawnwell/chapter/chapter.hpp"

#include <string_view>
#include <unordered_map>

namespace spawnwell::detail {

// A chapter's prefabs by name, with their children and pools. Unknown names are passed over.
class PrefabIndex {
public:
    explicit PrefabIndex(const Chapter& source);

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    // Among a budget spawner's prefabs.
    [[nodiscard]] double least_cost(const Spawner& spawner) const;
    [[nodiscard]] double highest_cost(const Spawner& spawner) const;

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

} // namespace spawnwell::detail
