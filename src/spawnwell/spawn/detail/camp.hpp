#pragma once

#include "spawnwell/spawn/monster_spawn.hpp"

// A MonsterSpawn, or camp, is a scheduler whose chapter has one keep spawner at one point.

namespace spawnwell::detail {

inline constexpr std::string_view camp_point = "spawn";
inline constexpr SpawnerId camp_spawner{0};

// A prefab as some chapter defines it. With neither, it has no stats.
struct Definition {
    const Chapter* chapter = nullptr;
    const Prefab* prefab = nullptr;
};

// A camp's chapter, with the prefabs that it spawns and their descendants. `find(name)` is empty for a prefab that is
// unknown, which the chapter then lacks. `pools` is null for a camp that sizes no pool.
Chapter chapter_of_camp(const MonsterSpawnOptions& options, const Chapter* pools,
                        const std::function<std::optional<Definition>(std::string_view)>& find);

// The same with prefabs that have only their names.
Chapter bare_chapter(const MonsterSpawnOptions& options);

} // namespace spawnwell::detail
