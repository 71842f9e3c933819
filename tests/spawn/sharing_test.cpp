// A director on pools that the game or another director uses too.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include "spawnwell/spawn/monster_spawn.hpp"

#include <set>

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

struct Tenant : Poolable {
    int hp = 1;
};

Tenant from_stats(const PrefabInfo& prefab) {
    Tenant tenant;
    tenant.hp = static_cast<int>(prefab.stats["hp"]);
    return tenant;
}

Chapter room(const std::string& name, const std::string& hp = "10") {
    return chapter_of("'name': '" + name + "', 'prefabs': {'Rat': {'stats': {'hp': " + hp +
                      "}}}, 'spawners': [{'prefab': 'Rat', 'count': 3}]");
}

Chapter three_of(const std::string& prefab, const std::string& pool = "20") {
    return chapter_of("'prefabs': {'" + prefab + "': {}}, 'pools': {'" + prefab + "': " + pool +
                      "}, 'spawners': [{'prefab': '" + prefab + "', 'count': 3}]");
}

template <class Spawner>
std::vector<SlotHandle> spawned_by(Spawner& director) {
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

TEST_CASE("A restore takes every director back, and wins no room by letting its monsters go") {
    PoolManager<Tenant> pools;
    Director town(room("town"), pools);
    Director cave(room("cave"), pools);
    const auto own = spawned_by(town);
    const auto bytes = saved(town);
    const auto go_on = [&] {
        town.report_death(own.at(0));
        spawned_by(town);
        return spawned_by(cave);
    };
    const auto first = go_on();
    REQUIRE(cave.restore(bytes) == Restored::done);
    CHECK((town.is_alive(own.at(0)) && cave.tally().spawned == 0 && pools.counts("Rat").active == 3));
    CHECK(go_on() == first);
    CHECK((findings_of(town) + findings_of(cave)).empty());
}

TEST_CASE("A director that was made since a save starts afresh, and one that is missing is named") {
    PoolManager<Tenant> pools;
    Director town(room("town"), pools);
    std::optional<Director<Tenant>> other(std::in_place, room("cave"), pools);
    spawned_by(town);
    spawned_by(*other);
    const auto bytes = saved(town);
    other.emplace(room("forest"), pools);
    spawned_by(*other);
    CHECK(other->restore(bytes) == Restored::other_chapter);
    REQUIRE(town.restore(bytes) == Restored::done);
    CHECK_CONTAINS(findings_of(town), "the director of \"cave\", which is missing");
    CHECK((pools.counts("Rat").active == 3 && other->now() == 0s && spawned_by(*other).size() == 3));
}

TEST_CASE("Another level's save is refused, though its camps are the same") {
    PoolManager<Tenant> pools;
    Director director(room("town"), pools);
    MonsterSpawn camp(pools, {.prefabs = {{"Rat"}}, .keep = 1});
    const auto bytes = saved(director);
    director.change_chapter(three_of("Rat"));
    CHECK(director.restore(bytes) == Restored::other_chapter);
    CHECK(camp.restore(bytes) == Restored::other_chapter);
}

TEST_CASE("A camp keeps its own part of a save when an equal one before it is gone") {
    PoolManager<Tenant> pools;
    pools.create_pool("Slime", Tenant{});
    const MonsterSpawnOptions options{.prefabs = {{"Slime"}}, .keep = 1};
    std::optional<MonsterSpawn> west(std::in_place, pools, options);
    MonsterSpawn east(pools, options);
    spawned_by(*west);
    const SlotHandle own = spawned_by(east).at(0);
    std::vector<std::byte> bytes;
    REQUIRE(east.save(bytes));
    west.reset();
    REQUIRE(east.restore(bytes) == Restored::done);
    CHECK((east.is_alive(own) && pools.counts("Slime").active == 1));
}

TEST_CASE("Two snapshots of an earlier version that shared a manager open whole, in either order") {
    const std::string version = GENERATE("1", "2");
    PoolManager<Tenant> pools;
    const Chapter chapter = *load_chapter(root / "tests/saved/shared.json");
    std::array directors{Director(chapter, pools), Director(chapter, pools)};
    for (const std::size_t which : GENERATE(std::array<std::size_t, 2>{0, 1}, std::array<std::size_t, 2>{1, 0})) {
        const std::string file = "snapshot-v" + version + (which == 0 ? "-town.bin" : "-cave.bin");
        const std::string stored = read_file(root / "tests/saved" / file);
        REQUIRE(directors.at(which).restore(std::as_bytes(std::span(stored))) == Restored::done);
    }
    CHECK((directors[0].tally().alive == 2 && directors[1].tally().alive == 3));
    // Version 2 has one of the cave's dead, which the town has given a timer.
    CHECK(pools.counts("Rat").active == (version == "1" ? 5 : 6));
    CHECK((spawned_by(directors[0]).size() == 1 && spawned_by(directors[1]).size() == 1));
    CHECK(pools.counts("Rat").active == 7);
    CHECK((findings_of(directors[0]) + findings_of(directors[1])).empty());
}

TEST_CASE("After a player's save is loaded, no handle of the abandoned play comes again") {
    const Chapter chapter =
        chapter_of("'poolSize': 2, 'prefabs': {'Rat': {}}, 'spawners': [{'prefab': 'Rat', 'keep': 2}]");
    auto pools = std::make_unique<PoolManager<Tenant>>();
    std::optional<Director<Tenant>> director(std::in_place, chapter, *pools);
    const auto living = spawned_by(*director);
    std::vector<std::byte> bytes;
    REQUIRE(director->save_with_chapter(bytes));
    std::set<SlotHandle> seen;
    for (int load = 0; load < 4; ++load) {
        auto monsters = living;
        for (int round = 0; round < 5; ++round) {
            for (const SlotHandle monster : monsters)
                REQUIRE(director->report_death(monster));
            monsters = spawned_by(*director);
            seen.insert(monsters.begin(), monsters.end());
        }
        if (load % 2 == 1) {
            director.reset();
            pools = std::make_unique<PoolManager<Tenant>>();
            director.emplace(chapter, *pools);
        }
        REQUIRE(director->restore(bytes) == Restored::done);
    }
    CHECK(seen.size() == std::size_t{4} * 5 * 2);
}

TEST_CASE("A Rollback holds each object as its own type, and allocates only the first time") {
    struct Boss : Tenant {
        std::string phase = "calm";
    };
    PoolManager<Tenant> pools;
    Director director(room("lair"), pools, [](const PrefabInfo&) { return Boss{}; });
    const SlotHandle boss = spawned_by(director).at(0);
    static_cast<Boss&>(pools[boss]).phase = "enraged, and far too long for a short string";
    pools[boss].hp = 7;
    Rollback rollback;
    REQUIRE(director.save(rollback));
    pools.push(boss);
    REQUIRE(director.restore(rollback) == Restored::done);
    CHECK((pools[boss].hp == 7 && static_cast<Boss&>(pools[boss]).phase.starts_with("enraged")));
    bool done = false;
    CHECK(allocations_in([&] { done = director.save(rollback) && director.restore(rollback) == Restored::done; }) == 0);
    CHECK(done);

    pools.set_original("Rat", Tenant{});
    CHECK(director.restore(rollback) == Restored::unknown_prefab);
    pools.create_pool("Ghost", Factory<Tenant>{[] { return Tenant{}; }, [](Tenant&) {}});
    director.restart();
    spawned_by(director);
    REQUIRE(pools.pop("Ghost"));
    CHECK_FALSE(director.save(rollback));
    CHECK_CONTAINS(findings_of(director), "cannot hold the objects of \"Ghost\"");
}

TEST_CASE("A destroyed director takes its original, its pool's rule and its timed objects with it") {
    PoolManager<Tenant> pools;
    Tenant own;
    own.hp = 3;
    pools.create_pool("Rat", own, PoolOptions::fixed(1));
    std::optional<Director<Tenant>> town(std::in_place, room("town", "10"), pools, from_stats);
    std::optional<Director<Tenant>> cave(std::in_place, room("cave", "900"), pools, from_stats);
    std::optional<Director<Tenant>> roost(std::in_place, three_of("Bat"), pools);
    CHECK(roost->push_after(pools.pop("Rat"), 1s));
    roost.reset();
    CHECK((pools.counts("Rat").active == 0 && !pools.find("Bat") && pools.counts("Bat").all == 0));
    const bool oldest_goes_first = GENERATE(false, true);
    (oldest_goes_first ? town : cave).reset();
    CHECK(pools.lease("Rat")->hp == (oldest_goes_first ? 900 : 10));
    (oldest_goes_first ? cave : town).reset();
    CHECK(pools.lease("Rat")->hp == 3);
    CHECK(pools.table().options(pools.find("Rat")) == PoolOptions::fixed(1));
}

TEST_CASE("The game's own pop recycles a pool's oldest object, which may be a monster") {
    PoolManager<Tenant> pools;
    Director director(three_of("Rat", "{'size': 3, 'whenEmpty': 'recycle'}"), pools);
    const auto rats = spawned_by(director);
    const auto bytes = saved(director);
    REQUIRE(director.restore(bytes) == Restored::done);
    const auto popped = pools.pop("Rat");
    CHECK((pools.contains(popped) && !pools.contains(rats.at(0)) && director.is_alive(rats.at(1))));
    CHECK(director.advance(0s).begin()->leave()->reason == Reason::recycled);
}

TEST_CASE("A director's peaks are those of its own chapter") {
    PoolManager<Tenant> pools;
    Director town(room("town"), pools);
    for (const SlotHandle rat : spawned_by(town))
        pools.push(rat);
    Director cave(chapter_of("'prefabs': {'Rat': {}}, 'spawners': [{'prefab': 'Rat', 'count': 1}]"), pools);
    spawned_by(cave);
    CHECK_CONTAINS(town.peaks_line(), "\"peak\": 3");
    CHECK_CONTAINS(cave.peaks_line(), "\"peak\": 1");
}

TEST_CASE("A change of chapter can take a seed") {
    const std::string keys = "'prefabs': {'A': {}}, 'spawners': [{'prefab': 'A', 'count': 3, 'every': [1, 2]}]";
    Stage stage("");
    stage.director.change_chapter(chapter_of(keys), 9);
    const std::string run = stage.run(9);
    CHECK((run == Stage(keys, {.seed = 9}).run(9) && run != Stage(keys).run(9)));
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
