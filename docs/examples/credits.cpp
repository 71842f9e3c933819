// A director that earns credits by the second, and spends them on the dearest monster that it can afford.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Enemy : spawnwell::Poolable {
    double hp = 0;
};

int main() {
    // No spawner names these prefabs, so each has an entry in "pools".
    const auto chapter = spawnwell::parse_chapter(R"({
        "name": "Ruins",
        "prefabs": {
            "Golem": { "cost": 40, "stats": { "hp": 400 } },
            "Beetle": { "cost": 8, "stats": { "hp": 80 } }
        },
        "pools": { "Golem": 4, "Beetle": 10 },
        "maxAlive": 12,
        "duration": 120,
        "points": { "edge": { "innerRadius": 20, "radius": 30 } }
    })");
    spawnwell::PoolManager<Enemy> pools;
    spawnwell::Director director(*chapter, pools);
    const std::array cards{pools.find("Golem"), pools.find("Beetle")};

    double credits = 0;
    for (int second = 0; !director.finished(); ++second) {
        credits += 2 + second / 20.0;
        // It shops every ten seconds, and not while its last purchase still waits for room.
        if (second % 10 == 9 && director.tally().waiting_children == 0) {
            for (const spawnwell::PrefabId card : cards) {
                const double cost = *director.cost(card);
                const auto count = static_cast<std::int64_t>(credits / cost);
                if (director.spawn({.prefab = card, .count = count, .point = "edge"}))
                    credits -= cost * static_cast<double>(count);
            }
        }
        for (const auto& event : director.advance(1s)) {
            if (const auto* spawn = event.spawn())
                pools[spawn->monster].hp = spawn->stats["hp"];
        }
        pools.for_each([&](auto handle, Enemy& enemy) {
            if ((enemy.hp -= 20) <= 0)
                director.report_death(handle);
        });
    }
    std::cout << director.peaks_line();
}

// Prints: {"chapter": "Ruins", "pools": {"Golem": {"peak": 3}, "Beetle": {"peak": 4}}}
