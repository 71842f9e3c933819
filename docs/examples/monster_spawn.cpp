// A MonsterSpawn over a PoolManager, with no chapter.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

using namespace std::chrono_literals;

int main() {
    struct Slime : spawnwell::Poolable {
        spawnwell::Position position;
    };

    spawnwell::PoolManager<Slime> pools;
    pools.create_pool("Slime", Slime{}, {.size = 10});
    spawnwell::MonsterSpawn camp(pools, {.prefabs = {{"Slime"}}, .most_delay = 5s, .radius = 15});
    camp.set_keep_monster_count(12);

    for (const auto& event : camp.advance(6s))
        if (const auto* spawn = event.spawn())
            pools[spawn->monster].position = spawn->position;

    std::cout << camp.alive() << " alive, " << camp.reserved() << " reserved, " << pools.counts("Slime").grown
              << " grown\n";
}

// Prints: 12 alive, 0 reserved, 2 grown
