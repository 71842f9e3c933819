#include "support/catch.hpp"

#include "spawnwell/spawn/monster_spawn.hpp"

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

struct Slime : Poolable {};

struct Camp {
    void run(MonsterSpawn& spawn, Time time) {
        for (const Event& event : spawn.advance(time)) {
            if (const Spawn* born = event.spawn()) {
                CHECK(std::hypot(born->position.x - 100, born->position.y) <= 15);
                times.push_back(event.time);
                slimes.emplace_back(born->monster);
            }
        }
    }

    PoolManager<Slime> pools;
    PrefabId slime = pools.create_pool("Slime", Slime{}, {.size = 4});
    MonsterSpawnOptions options{
        .prefabs = {{"Slime"}}, .keep = 10, .least_delay = 1s, .most_delay = 5s, .position = {100, 0}, .radius = 15};
    std::vector<Handle<Slime>> slimes;
    std::vector<Time> times;
};

} // namespace

TEST_CASE_METHOD(Camp, "Alone, a MonsterSpawn reserves up to its target and never overshoots") {
    MonsterSpawn spawn(pools, options);
    run(spawn, 1s);
    CHECK(spawn.reserved() == 10);
    run(spawn, 4001ms);
    CHECK(spawn.alive() == 10);
    CHECK(times.front() < times.back());
    for (std::size_t frame = 0; frame < 300; ++frame) {
        const Handle<Slime> victim = slimes[slimes.size() - 1 - frame % 10];
        frame % 2 == 0 ? spawn.report_death(victim) : pools.push(victim);
        run(spawn, 300ms);
        CHECK(spawn.alive() + spawn.reserved() == 10);
    }
    CHECK(slimes.size() > 100);
    CHECK(pools.counts(slime).all == 10);
    CHECK(pools.table().options(slime).size == 4);
}

TEST_CASE_METHOD(Camp, "Lowering a MonsterSpawn's target cancels reservations and kills nobody") {
    MonsterSpawn spawn(pools, options);
    run(spawn, 3s);
    const std::int64_t alive = spawn.alive();
    REQUIRE((alive > 1 && alive < 10));
    CHECK(spawn.set_keep_monster_count(1));
    CHECK_FALSE(spawn.set_keep_monster_count(-1));
    run(spawn, 9s);
    CHECK(spawn.keep_monster_count() == 1);
    CHECK(spawn.reserved() == 0);
    CHECK(spawn.alive() == alive);
}

TEST_CASE_METHOD(Camp, "Two MonsterSpawns share a fixed pool, and each knows its own") {
    pools.create_pool("Slime", Slime{}, PoolOptions::fixed(12));
    MonsterSpawn second(pools, options);
    {
        MonsterSpawn first(pools, options);
        run(first, 6s);
        run(second, 6s);
        CHECK(second.alive() == 2);
        CHECK_FALSE(second.report_death(slimes[0]));
    }
    CHECK(pools.push(slimes[0]));
    run(second, 1ms);
    CHECK(second.alive() == 3);
}

TEST_CASE_METHOD(Camp, "A MonsterSpawn of an unknown prefab says so") {
    options.prefabs = {{"Slim"}};
    MonsterSpawn spawn(pools, options);
    run(spawn, 9s);
    CHECK(slimes.empty());
    CHECK(spawn.diagnostics()[0].code == Code::unknown_prefab);
}

} // namespace spawnwell::test
