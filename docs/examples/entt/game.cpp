// A game whose objects are EnTT entities. Run it from the top of the checkout.

#include <spawnwell/spawnwell.hpp>

#include <entt/entity/registry.hpp>

#include <iostream>

using namespace std::chrono_literals;
using Action = spawnwell::ObjectChange::Action;

namespace {

// Every pooled entity has a Model. Only those in play have a Monster.
struct Model {
    spawnwell::PrefabId prefab;
};

struct Monster {
    spawnwell::SlotHandle handle;
    spawnwell::Position position;
    double hp = 0;
};

} // namespace

int main() { // NOLINT(bugprone-exception-escape)
    const auto chapter = spawnwell::load_chapter("data/examples/points-budget.json");
    entt::registry world;
    std::vector<entt::entity> entities; // by slot

    spawnwell::SlotTable slots;
    spawnwell::Scheduler director(*chapter, slots, {.object_events = true});

    while (!director.finished()) {
        for (const auto& event : director.advance(16ms)) {
            if (const auto* change = event.object_change()) {
                entities.resize(std::max<std::size_t>(entities.size(), change->slot + 1));
                entt::entity& entity = entities[change->slot];
                if (change->action == Action::make)
                    world.emplace<Model>(entity = world.create(), change->prefab);
                else if (change->action == Action::show)
                    world.emplace<Monster>(entity);
                else if (change->action == Action::hide)
                    world.erase<Monster>(entity);
                else
                    world.destroy(entity);
            } else if (const auto* spawn = event.spawn()) {
                const entt::entity entity = entities[spawn->monster.index()];
                world.replace<Monster>(entity, spawn->monster, spawn->position, spawn->stats.get("hp", 30));
            }
        }
        world.view<Monster>().each([&](Monster& monster) {
            if (--monster.hp <= 0)
                director.report_death(monster.handle, monster.position);
        });
    }
    std::cout << director.wave_number() << " waves, " << world.storage<Model>().size() << " entities, "
              << world.storage<Monster>().size() << " left in play\n";
}
