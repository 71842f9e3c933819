// Takes up a designer's saves while the game runs. Run it from the top of the checkout.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Monster : spawnwell::Poolable {};

int main() {
    spawnwell::ChapterWatcher watcher("docs/examples/marsh.json");
    spawnwell::PoolManager<Monster> pools;
    spawnwell::Director director(*watcher.latest(), pools);

    while (!director.finished()) {
        if (watcher.poll()) {
            for (const auto& diagnostic : watcher.latest().diagnostics)
                std::cerr << to_string(diagnostic);
            if (watcher.latest())
                director.reload(*watcher.latest());
        }
        for (const auto& event : director.advance(16ms))
            if (const auto* spawn = event.spawn())
                director.report_death(spawn->monster);
    }
    std::cout << director.tally().spawned << " spawned\n";
}

// Prints: 27 spawned
