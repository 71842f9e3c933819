// A director on pools that the game or another director uses too.

#include "support/catch.hpp"
#include "support/stage.hpp"

#include "spawnwell/spawn/director.hpp"

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

struct Tenant : Poolable {
    int hp = 1;
};

Chapter three_of(const std::string& prefab, const std::string& pool = "20") {
    return chapter_of("'prefabs': {'" + prefab + "': {}}, 'pools': {'" + prefab + "': " + pool +
                      "}, 'spawners': [{'prefab': '" + prefab + "', 'count': 3}]");
}

std::vector<SlotHandle> spawned_by(Scheduler& director) {
    std::vector<SlotHandle> monsters;
    for (const Event& event : director.advance(1s)) {
        if (event.spawn() != nullptr)
            monsters.push_back(event.spawn()->monster);
    }
    return monsters;
}

std::string findings_of(const Scheduler& director) {
    std::string text;
    for (const Diagnostic& diagnostic : director.diagnostics())
        text += to_string(diagnostic);
    return text;
}

std::vector<std::byte> saved(const Scheduler& director) {
    std::vector<std::byte> bytes;
    REQUIRE(director.save(bytes));
    return bytes;
}

} // namespace

TEST_CASE("One director's change of chapter leaves another's pool and monsters alone") {
    PoolManager<Tenant> pools;
    Director town(three_of("Rat"), pools);
    Director cave(three_of("Rat"), pools);
    CHECK((findings_of(town) + findings_of(cave)).empty());
    const auto rats = spawned_by(town);
    cave.change_chapter(three_of("Bat"));
    CHECK(spawned_by(cave).size() == 3);
    CHECK(std::pair(pools.counts("Rat").all, pools.counts("Rat").active) == std::pair<std::size_t, std::size_t>(20, 3));
    CHECK(town.is_alive(rats.at(0)));
    CHECK_FALSE(cave.report_death(rats.at(0)));
}

TEST_CASE("Directors that disagree on a pool both finish, and one says so") {
    PoolManager<Tenant> pools;
    Director town(chapter_of("'prefabs': {'Rat': {}}, 'pools': {'Rat': {'size': 8, 'whenEmpty': 'wait'}}, "
                             "'spawners': [{'prefab': 'Rat', 'count': 8, 'batch': 8}]"),
                  pools);
    const Director cave(three_of("Rat", "{'size': 2, 'whenEmpty': 'wait'}"), pools);
    CHECK_CONTAINS(findings_of(cave), "[shared-pool]");
    CHECK(spawned_by(town).size() == 8);
}

TEST_CASE("A restore spares another director's monsters, or says that it could not") {
    PoolManager<Tenant> pools;
    Director town(three_of("Rat"), pools);
    Director cave(three_of("Rat"), pools);
    const auto own = spawned_by(town);
    const auto bytes = saved(town);
    const bool slots_are_reused = GENERATE(false, true);
    if (slots_are_reused) {
        town.report_death(own.at(0));
        spawned_by(town);
    }
    spawned_by(cave);
    REQUIRE(town.restore(bytes) == Restored::done);
    spawned_by(cave);
    CHECK(town.is_alive(own.at(0)));
    CHECK(cave.tally().alive == (slots_are_reused ? 2 : 3));
    CHECK((findings_of(town).find("[monsters-lost]") != std::string::npos) == slots_are_reused);
    CHECK((broken_invariant(town) + broken_invariant(cave)).empty());
}

TEST_CASE("A restore leaves the pools that the game sizes, and needs no empty pool that the game has retired") {
    PoolManager<Tenant> old_pools;
    old_pools.create_pool("Smoke", Tenant{}, {.size = 5});
    const auto bytes = saved(Director(three_of("Rat"), old_pools));
    PoolManager<Tenant> pools;
    pools.create_pool("Rat", Tenant{}, {.size = 70});
    pools.create_pool("Spark", Tenant{}, {.size = 30});
    Director director(three_of("Rat"), pools, {.sizes_pools = false});
    REQUIRE(director.restore(bytes) == Restored::done);
    CHECK(std::pair(pools.counts("Rat").all, pools.counts("Spark").all) == std::pair<std::size_t, std::size_t>(70, 30));
}

TEST_CASE("The game's own original stays when a director is given no way to make one") {
    PoolManager<Tenant> pools;
    Tenant boss;
    boss.hp = 400;
    pools.create_pool("Rat", boss);
    Director director(three_of("Rat"), pools);
    CHECK(pools[spawned_by(director).at(0)].hp == 400);
}

TEST_CASE("An option that cannot be honoured is diagnosed") {
    PoolManager<Tenant> pools;
    CHECK_CONTAINS(findings_of(Director(three_of("Rat"), pools, {.sizes_pools = false})), "has made no pool for");
    CHECK_CONTAINS(findings_of(Director(three_of("Rat"), pools, {.object_events = true})), "object_events is ignored");
    pools.create_pool("Bat", Tenant{}, PoolOptions::fixed(0));
    CHECK_CONTAINS(findings_of(Director(three_of("Bat"), pools, {.sizes_pools = false})), "can never spawn");
}

TEST_CASE("A stat that the chapter does not have is diagnosed once") {
    Stage stage("'prefabs': {'Rat': {'stats': {'hp': 5}}}, 'spawners': [{'prefab': 'Rat', 'count': 3}]");
    stage.run(1, [](const Event& event) { CHECK(event.spawn()->stats["HP"] == 0); });
    CHECK(stage.director.diagnostics().size() == 1);
    CHECK_CONTAINS(findings_of(stage.director), "did you mean \"hp\"");
}

} // namespace spawnwell::test
