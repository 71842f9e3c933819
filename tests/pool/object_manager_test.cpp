#include "pool/types.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace spawnwell::test {

namespace {

struct World {
    Handle<Monster> spawn(int hp, std::size_t level, std::size_t layer) {
        const auto handle = objects.spawn(prefab, level, layer);
        pools[handle].hp = hp;
        return handle;
    }

    std::vector<int> order() {
        std::vector<int> seen;
        objects.update([&](Monster& monster) { seen.push_back(monster.hp); });
        return seen;
    }

    PoolManager<Monster> pools;
    PrefabId prefab = pools.create_pool("A", Monster{}, {.size = 8});
    ObjectManager<Monster> objects{pools, 2, 3};
};

} // namespace

TEST_CASE_METHOD(World, "Objects are updated by level, then layer, then age") {
    spawn(5, 1, 0);
    spawn(3, 0, 2);
    spawn(1, 0, 0);
    spawn(4, 0, 2);
    spawn(2, 0, 1);
    CHECK(order() == std::vector{1, 2, 3, 4, 5});
    int sum = 0;
    objects.update(0, 2, [&](Monster& monster) { sum += monster.hp; });
    objects.update(1, [&](Monster& monster) { sum += monster.hp * 10; });
    CHECK(sum == 57);
    CHECK(objects.count(0, 2) == 2);
    CHECK_FALSE(objects.spawn("A", 2, 0));
    CHECK_FALSE(objects.spawn("B", 0, 0));
    CHECK(pools.counts(prefab).active == 5);
}

TEST_CASE_METHOD(World, "What dies in an update is whole until the update ends, and what is born waits") {
    spawn(1, 0, 0);
    const auto victim = spawn(2, 0, 0);
    int visits = 0;
    bool stayed = false;
    CHECK(0 == allocations_in([&] {
              objects.update([&](Monster&) {
                  ++visits;
                  stayed = objects.kill(victim) && !objects.kill(victim) && pools[victim].hp == 2;
                  spawn(3, 0, 1);
              });
          }));
    CHECK(visits == 1);
    CHECK(stayed);
    CHECK_FALSE(pools.contains(victim));
    CHECK(order() == std::vector{1, 3});
}

TEST_CASE_METHOD(World, "A dead object returns when its last holder lets go") {
    const auto handle = spawn(1, 0, 0);
    auto first = objects.hold(handle);
    auto second = first;
    objects.kill(handle);
    CHECK(order().empty());
    CHECK_FALSE(objects.is_alive(handle));
    first.reset();
    CHECK(second->hp == 1);
    second = {};
    CHECK_FALSE(pools.contains(handle));
}

TEST_CASE_METHOD(World, "Clearing a level returns all its objects, held or not") {
    const auto held = objects.hold(spawn(1, 0, 0));
    const auto held_dead = objects.hold(spawn(2, 0, 1));
    objects.kill(held_dead.handle());
    spawn(3, 1, 0);
    if (GENERATE(true, false))
        objects.clear_level(0);
    else
        objects.update([&](Monster&) { objects.clear_level(0); });
    CHECK_FALSE(held);
    CHECK_FALSE(held_dead);
    CHECK(pools.counts(prefab).active == 1);
    CHECK(order() == std::vector{3});
}

TEST_CASE_METHOD(World, "An object that is pushed behind the manager's back just drops out") {
    spawn(1, 0, 0);
    const auto pushed = spawn(2, 0, 0);
    spawn(3, 0, 0);
    std::vector<int> seen;
    objects.update([&](Monster& monster) {
        seen.push_back(monster.hp);
        if (pools.push(pushed))
            spawn(4, 1, 2);
    });
    CHECK(seen == std::vector{1, 3});
    CHECK(order() == std::vector{1, 3, 4});
}

} // namespace spawnwell::test
