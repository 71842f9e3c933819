// Pacing that builds up, peaks and relaxes with the player's stress. The chapter has the horde; the game rests it.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Zombie : spawnwell::Poolable {
    spawnwell::Time reaches_player{};
};

enum class Phase { build_up, peak, relax };

int main() {
    const auto chapter = spawnwell::parse_chapter(R"({
        "prefabs": { "Zombie": {} },
        "poolSize": 30,
        "spawners": [{ "name": "horde", "prefab": "Zombie", "count": "endless", "every": 0.5, "maxAlive": 30 }]
    })");
    spawnwell::PoolManager<Zombie> pools;
    spawnwell::Director director(*chapter, pools);
    const spawnwell::SpawnerId horde = director.find_spawner("horde");

    Phase phase = Phase::build_up;
    spawnwell::Time phase_ends{};
    double stress = 0;
    int peaks = 0;
    std::int64_t most_in_a_frame = 0;
    while (director.now() < 120s) {
        const std::int64_t spawned = director.tally().spawned;
        for (const auto& event : director.advance(100ms)) {
            if (const auto* spawn = event.spawn())
                pools[spawn->monster].reaches_player = event.time + 4s;
        }
        most_in_a_frame = std::max(most_in_a_frame, director.tally().spawned - spawned);

        // Each zombie that gets close is a fright, and quiet calms the player down.
        stress = std::max(stress - 0.01, 0.0);
        pools.for_each([&](auto handle, Zombie& zombie) {
            if (director.now() >= zombie.reaches_player && director.report_death(handle))
                stress += 0.1;
        });

        if (phase == Phase::build_up && stress >= 1) {
            phase = Phase::peak;
            phase_ends = director.now() + 4s;
            ++peaks;
        } else if (phase == Phase::peak && director.now() >= phase_ends) {
            phase = Phase::relax;
        } else if (phase == Phase::relax && stress == 0) {
            phase = Phase::build_up;
        }
        director.set_resting(horde, phase == Phase::relax);
    }
    std::cout << peaks << " peaks, and at most " << most_in_a_frame << " spawn in a frame\n";
}

// Prints: 3 peaks, and at most 1 spawn in a frame
