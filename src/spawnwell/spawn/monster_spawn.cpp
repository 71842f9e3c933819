#include "spawnwell/spawn/monster_spawn.hpp"

#include "spawnwell/spawn/detail/engine.hpp"

namespace spawnwell {

MonsterSpawn::MonsterSpawn(const Chapter* chapter, SlotTable& table, const MonsterSpawnOptions& options,
                           Prepare by_default)
    : Scheduler(std::make_unique<detail::Engine>(options, chapter, table, SchedulerOptions{.offers = options.offers},
                                                 detail::Originals{.by_default = std::move(by_default)})) {}

bool MonsterSpawn::set_keep_monster_count(std::int64_t count) {
    return Scheduler::set_keep_monster_count(detail::camp_spawner, count);
}

std::int64_t MonsterSpawn::keep_monster_count() const {
    return status(detail::camp_spawner).keep;
}

bool MonsterSpawn::move_to(Position position) {
    return move_point(detail::camp_point, position);
}

} // namespace spawnwell
