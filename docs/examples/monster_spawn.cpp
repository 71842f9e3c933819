// A MonsterSpawn keeps ten slimes alive, from a pool that the chapter sizes.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

using namespace std::chrono_literals;

int main() {
    struct Slime : spawnwell::Poolable {
        double hp = 0;
    };

    auto chapter = spawnwell::parse_chapter(R"({"poolSize": 10, "prefabs": {"Slime": {"stats": {"hp": 30}}}})");
    spawnwell::PoolManager<Slime> pools;
    pools.register_prefab("Slime", Slime{});
    spawnwell::MonsterSpawn camp(*chapter, pools, {.prefabs = {{"Slime"}}, .keep = 10});

    for (const auto& event : camp.advance(16ms))
        if (const auto* spawn = event.spawn())
            pools[spawn->monster].hp = spawn->stats["hp"];

    std::cout << camp.alive() << " alive with " << pools[pools.outstanding().front()].hp << " hp, in a pool of "
              << pools.counts("Slime").all << "\n";
}

// Prints: 10 alive with 30 hp, in a pool of 10
