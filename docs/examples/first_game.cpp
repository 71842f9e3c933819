// The least that a game needs. Run it from the top of the checkout.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

using namespace std::chrono_literals;

int main() {
    struct Monster : spawnwell::Poolable {
        double hp = 0;
    };
    auto chapter = spawnwell::load_chapter("data/chapters/chapter1.json");
    spawnwell::PoolManager<Monster> pools;
    spawnwell::Director director(*chapter, pools); // a pool for each prefab, sized by the chapter

    while (!director.finished()) {
        for (const auto& event : director.advance(16ms))
            if (const auto* spawn = event.spawn())
                pools[spawn->monster].hp = spawn->stats["hp"];
        pools.for_each([&](auto handle, Monster& monster) {
            if (--monster.hp <= 0)
                director.report_death(handle); // back to its pool, and reset
        });
    }
    std::cout << director.wave_number() << " waves in " << spawnwell::to_seconds(director.now()) << " s\n";
}

// Prints: 6 waves in 84 s
