// Saves mid-wave, plays on, and goes back. Run it from the top of the checkout.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

using namespace std::chrono_literals;

int main() {
    struct Monster : spawnwell::Poolable {
        double hp = 0;
    };
    spawnwell::PoolManager<Monster> pools;
    spawnwell::Director director(*spawnwell::load_chapter("data/examples/endless-rounds.json"), pools);
    const auto play = [&](std::chrono::seconds time) {
        for (const auto& event : director.advance(time))
            if (const auto* spawn = event.spawn())
                pools[spawn->monster].hp = spawn->stats["hp"];
    };
    play(4s);

    std::vector<std::byte> snapshot;
    std::vector<std::pair<spawnwell::Handle<Monster>, Monster>> monsters;
    director.save(snapshot);
    pools.for_each([&](auto handle, const Monster& monster) { monsters.emplace_back(handle, monster); });

    play(9s);
    std::cout << director.tally().alive << " alive";

    if (director.restore(snapshot) == spawnwell::Restored::done)
        for (const auto& [handle, monster] : monsters)
            pools[handle] = monster;

    std::cout << ", then " << director.tally().alive << " with " << pools[monsters.front().first].hp << " hp\n";
}

// Prints: 6 alive, then 3 with 150 hp
