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

    spawnwell::Rollback rollback;
    director.save(rollback);

    play(9s);
    std::cout << director.tally().alive << " alive";

    if (director.restore(rollback) != spawnwell::Restored::done)
        return 1;

    std::cout << ", then " << director.tally().alive << " with " << pools[pools.outstanding().front()].hp << " hp\n";
}

// Prints: 6 alive, then 3 with 150 hp
