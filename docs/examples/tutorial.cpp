// The game of docs/tutorial.md: toads march on a tower, which shoots one at a time.

#include <spawnwell/spawnwell.hpp>

#include <iostream>

struct Monster : spawnwell::Poolable {
    double hp = 0;
    double speed = 0;
    spawnwell::Position position;
    int wounds = 0; // nothing below resets this, and nothing needs to
};

Monster make_monster(const spawnwell::PrefabInfo& prefab) {
    Monster original;
    original.speed = prefab.stats["speed"];
    return original;
}

int main(int argc, char** argv) {
    const auto chapter = spawnwell::load_chapter(argc > 1 ? argv[1] : "docs/examples/marsh.json");
    for (const auto& diagnostic : chapter.diagnostics)
        std::cerr << to_string(diagnostic);
    if (!chapter)
        return 1;
    spawnwell::PoolManager<Monster> pools;
    spawnwell::Director director(*chapter, pools, make_monster);

    constexpr auto frame = std::chrono::milliseconds(20);
    spawnwell::Handle<Monster> target;
    int kills = 0;
    int escapes = 0;
    while (!director.finished()) {
        for (const auto& event : director.advance(frame)) {
            if (const auto* spawn = event.spawn()) {
                pools[spawn->monster].position = spawn->position;
                pools[spawn->monster].hp = spawn->stats["hp"];
            }
        }
        pools.for_each([&](spawnwell::Handle<Monster> handle, Monster& monster) {
            monster.position.x -= monster.speed * spawnwell::to_seconds(frame);
            if (monster.position.x < 0)
                escapes += director.report_escape(handle) ? 1 : 0;
            else if (!pools.contains(target))
                target = handle;
        });
        if (Monster* victim = pools.get(target); victim != nullptr && ++victim->wounds >= victim->hp * 2)
            kills += director.report_death(target, victim->position) ? 1 : 0;
    }
    std::cout << kills << " killed, " << escapes << " escaped\n";
}

// Prints: 27 killed, 0 escaped
