#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/stage.hpp"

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

// The hp of each of its next spawns.
std::vector<double> hp_of_spawns(MonsterSpawn& spawn) {
    std::vector<double> all;
    for (const Event& event : spawn.advance(1s)) {
        if (event.spawn() != nullptr)
            all.push_back(event.spawn()->stats.get("hp", 0));
    }
    return all;
}

void kill_all(MonsterSpawn& spawn) {
    spawn.for_each_monster([&](const MonsterInfo& one) { spawn.report_death(one.monster); });
}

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

TEST_CASE("A chapter gives a MonsterSpawn its pool's size and its stats, with or without a director") {
    const Chapter chapter = chapter_of("'poolSize': 10, 'prefabs': {'Slime': {'stats': {'hp': 50}}}");
    const MonsterSpawnOptions options{.prefabs = {{"Slime"}, {"Newt", 0}}, .keep = 1};
    PoolManager<Slime> pools;
    pools.register_prefab("Slime", Slime{});
    pools.register_prefab("Newt", Slime{});
    const int way = GENERATE(0, 1, 2);
    std::optional<Director<Slime>> director;
    if (way == 1)
        director.emplace(chapter, pools);
    MonsterSpawn camp = way == 0 ? MonsterSpawn(chapter, pools, options) : MonsterSpawn(pools, options);
    if (way == 2)
        director.emplace(chapter, pools);
    CHECK((pools.counts("Slime").all == 10 && pools.counts("Newt").all == 10));
    CHECK(hp_of_spawns(camp) == std::vector{50.0});
    CHECK(camp.diagnostics().empty());
}

TEST_CASE("A MonsterSpawn follows a director's prefabs and variables, and keeps them when it is gone") {
    const auto chapter = [](const std::string& hp) {
        return chapter_of(
            "'variables': {'level': {'default': 0, 'min': 0, 'max': 9}}, 'prefabs': {'Drop': {}, 'Slime': "
            "{'onDeath': {'Drop': 1}, 'stats': {'hp': {'start': " +
            hp + ", 'add': 1, 'perVariable': 'level'}}}}");
    };
    PoolManager<Slime> pools;
    std::optional<Director<Slime>> director(std::in_place, chapter("50"), pools);
    MonsterSpawn camp(pools, {.prefabs = {{"Slime"}}});
    camp.set_keep_monster_count(1);
    CHECK(hp_of_spawns(camp) == std::vector{50.0});
    director->reload(chapter("70"));
    director->set_variable("level", 2);
    director.reset();
    kill_all(camp);
    CHECK((hp_of_spawns(camp) == std::vector{0.0} && pools.counts("Drop").active == 1));
    kill_all(camp);
    CHECK(hp_of_spawns(camp) == std::vector{72.0});
}

TEST_CASE_METHOD(Camp, "Two MonsterSpawns roll their own dice, unless they are given one seed") {
    const auto first_times = [this] {
        std::array camps{MonsterSpawn(pools, options), MonsterSpawn(pools, options)};
        run(camps[0], 1us);
        run(camps[1], 1us);
        return std::pair(camps[0].next_due(), camps[1].next_due());
    };
    const auto own = first_times();
    CHECK(own.first != own.second);
    options.seed = 1;
    CHECK(first_times() == std::pair(own.first, own.first));
}

TEST_CASE("MonsterSpawns take memory in proportion to their number, and then allocate none") {
    const bool have_own_prefabs = GENERATE(false, true);
    const auto bytes_for = [&](std::size_t count) {
        const std::size_t before = allocations().bytes;
        PoolManager<Slime> pools;
        std::vector<MonsterSpawn> camps;
        const auto name = [&](std::size_t i) { return "Slime" + std::to_string(have_own_prefabs ? i : 0); };
        for (std::size_t i = 0; i < (have_own_prefabs ? count : 1); ++i)
            pools.create_pool(name(i), Slime{}, PoolOptions::fixed(have_own_prefabs ? 10 : count * 10));
        while (camps.size() < count)
            camps.emplace_back(pools,
                               MonsterSpawnOptions{.prefabs = {{name(camps.size())}}, .keep = 10, .most_delay = 1s});
        std::int64_t alive = 0;
        CHECK(allocations_in([&] {
                  for (int round = 0; round < 2; ++round) {
                      for (MonsterSpawn& camp : camps) {
                          kill_all(camp);
                          for ([[maybe_unused]] const Event& event : camp.advance(2s)) {
                          }
                          alive += camp.alive();
                      }
                  }
              }) == 0);
        CHECK(alive == static_cast<std::int64_t>(count) * 20);
        return allocations().bytes - before;
    };
    CHECK(bytes_for(1000) < bytes_for(100) * 12);
}

} // namespace spawnwell::test
