#include "spawnwell/spawn/monster_spawn.hpp"

namespace spawnwell {

namespace {

constexpr const char* point_name = "spawn";
constexpr SpawnerId only_spawner{0};

} // namespace

Chapter detail::chapter_for(const MonsterSpawnOptions& options, const std::function<bool(std::string_view)>& is_known) {
    Chapter chapter;
    // The sizes are not this chapter's to set, so it must not warn of them.
    chapter.pool_size = limits::count / std::max<std::int64_t>(std::ssize(options.prefabs), 1);
    Point& point = chapter.points.emplace_back();
    point.name = point_name;
    point.position = options.position;
    point.radius = options.radius;

    Spawner& spawner = chapter.spawners.emplace_back();
    spawner.keep = static_cast<double>(options.keep);
    spawner.respawn = Formula{Range{to_seconds(options.least_delay), to_seconds(options.most_delay)}};
    spawner.at.emplace_back(point_name);
    for (const MonsterSpawnOptions::Choice& choice : options.prefabs) {
        spawner.prefabs.push_back({choice.prefab, choice.weight});
        if (is_known(choice.prefab))
            chapter.prefabs.emplace_back().name = choice.prefab;
    }
    return chapter;
}

MonsterSpawn::MonsterSpawn(SlotTable& table, const MonsterSpawnOptions& options,
                           const std::function<bool(std::string_view)>& is_known)
    : Scheduler(detail::chapter_for(options, is_known), table,
                {.seed = options.seed, .offers = options.offers, .sizes_pools = false}) {}

bool MonsterSpawn::set_keep_monster_count(std::int64_t count) {
    return Scheduler::set_keep_monster_count(only_spawner, count);
}

std::int64_t MonsterSpawn::keep_monster_count() const {
    return status(only_spawner).keep;
}

bool MonsterSpawn::move_to(Position position) {
    return move_point(point_name, position);
}

} // namespace spawnwell
