// Caps on prefabs, named and kept squads, bags, traits, the turn's clock and `endAtLeft`.

#include "support/catch.hpp"
#include "support/stage.hpp"

#include "spawnwell/detail/text.hpp"
#include "tools/analysis/bounds.hpp"

#include <set>

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

const std::string beasts = "'prefabs': {'Rat': {'stats': {'hp': 10}}, 'Wolf': {'onDeath': {'Rat': 2}}, "
                           "'Chief': {'maxAlive': 1, 'stats': {'hp': 50}}, 'Ogre': {'maxAlive': 2}}, "
                           "'squads': {'pack': ['Wolf', 'Wolf', 'Chief'], 'pair': ['Rat', 'Rat']}, "
                           "'traits': {'tough': {'stats': {'hp': 3}, 'data': [1]}, 'fast': {}}, ";

std::string errors_of(const std::string& keys) {
    std::string codes;
    for (const Diagnostic& one : parse_chapter(json_of(keys)).diagnostics)
        codes += detail::join(codes.empty() ? "" : " ", name_of(one.code));
    return codes;
}

std::int64_t count_spawned(const Stage& stage, std::string_view prefab) {
    return stage.director.tally(stage.table.find(prefab)).spawned;
}

} // namespace

TEST_CASE("A prefab's cap holds back spawns and requests, but no child, and says so") {
    Stage stage("'prefabs': {'A': {'maxAlive': 1}, 'B': {'onDeath': {'A': 2}}}, "
                "'spawners': [{'name': 'a', 'prefab': 'A', 'count': 2}, {'prefab': 'B', 'count': 1}]");
    CHECK(stage.run(1) == "0 A, 0 B");
    CHECK((stage.status("a").waits_for == Wait::prefab_cap && stage.status("a").pool == stage.table.find("A")));
    CHECK_CONTAINS(stage.director.explain_waits().at(0), "room under the \"maxAlive\" of \"A\", which is 1");
    stage.kill(1, "B");
    REQUIRE(stage.director.spawn({stage.table.find("A")}));
    CHECK(stage.run(1) == "1 -B died, 1 A, 1 A");
    stage.kill(2, "A");
    CHECK(stage.run(1) == "2 -A died, 2 -A died");
    stage.kill();
    CHECK(stage.run(1) == "3 -A died, 3 A");
}

TEST_CASE("A draw under caps keeps the other weights' shares, and waits only when nothing else is left") {
    Stage stage(beasts + "'spawners': [{'prefab': {'Chief': 1e9, 'Rat': 3, 'Wolf': 1}, 'keep': 4001}]");
    stage.run(1);
    CHECK(count_spawned(stage, "Chief") == 1);
    CHECK(static_cast<double>(count_spawned(stage, "Rat")) == Approx(3000).margin(100));

    Stage full(beasts + "'spawners': [{'prefab': {'Chief': 1, 'Ogre': 1}, 'count': 6, 'batch': 3}]");
    full.run(1);
    CHECK((count_spawned(full, "Chief") == 1 && count_spawned(full, "Ogre") == 2));
    full.kill();
    full.run(1);
    CHECK((count_spawned(full, "Chief") == 2 && count_spawned(full, "Ogre") == 4));
}

TEST_CASE("With thousands of capped choices, a keep has each at most once") {
    std::string many_prefabs;
    std::string weights;
    for (int i = 0; i < 2000; ++i) {
        many_prefabs += detail::join("'P", i, "': {'maxAlive': 1},");
        weights += detail::join("'P", i, "': ", i + 1, ",");
    }
    Stage stage("'poolSize': 1, 'prefabs': {" + many_prefabs + "}, 'spawners': [{'keep': 2000, 'prefab': {" + weights +
                "}}]");
    for (int round = 0; round < 5; ++round) {
        stage.run(1);
        CHECK(stage.alive() == 2000);
        stage.kill(round % 2 == 0 ? 7 : 900);
    }
}

TEST_CASE("A bag stays exact when reservations are cancelled, and is dealt in an order that follows the seed") {
    const std::string keys =
        beasts + "'spawners': [{'bag': {'Rat': 5, 'Ogre': 1}, 'keep': 6, 'count': 6, 'respawn': 5}]";
    std::set<std::string> orders;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Stage stage(keys, {.seed = seed});
        for (const int keep : {2, 5, 1, 6}) {
            stage.run(0.5);
            stage.director.set_keep_monster_count(SpawnerId(0), keep);
        }
        orders.insert(stage.run(10));
        CHECK((count_spawned(stage, "Rat") == 5 && count_spawned(stage, "Ogre") == 1));
    }
    CHECK(orders.size() > 3);
}

TEST_CASE("A bag's size is its count, which a scale multiplies and a HUD can show") {
    Stage stage(
        beasts +
        "'scale': {'count': 2}, 'waves': [{'delay': 1, 'spawners': [{'bag': {'pair': 2, 'Ogre': 1}, 'every': 1}]}]");
    const Preview preview = stage.director.preview_next_wave()[0];
    CHECK((preview.least == 6 && preview.most == 6 && preview.prefabs.size() == 2 && !preview.is_squad));
    for (int second = 0; second < 8; ++second)
        stage.run(1, [&](const Event& /*event*/) { CHECK(stage.director.monsters_left() == 10); });
    CHECK((count_spawned(stage, "Rat") == 8 && count_spawned(stage, "Ogre") == 2));
}

TEST_CASE("An edited bag keeps what it has dealt") {
    const auto keys = [](int rats) {
        return beasts + detail::join("'spawners': [{'bag': {'Rat': ", rats, ", 'Ogre': 1}, 'every': 1}]");
    };
    Stage stage(keys(3));
    stage.run(2.5);
    REQUIRE(stage.director.reload(chapter_of(keys(6))));
    stage.run(20);
    CHECK((count_spawned(stage, "Rat") == 6 && count_spawned(stage, "Ogre") == 1));
}

TEST_CASE("A kept squad lives until its children are gone, across a save and a reload") {
    const std::string keys = beasts + "'spawners': [{'prefab': 'pack', 'keep': 1}]";
    Stage stage(keys);
    CHECK(stage.run(1) == "0 Wolf, 0 Wolf, 0 Chief");
    stage.kill();
    std::vector<std::byte> bytes;
    REQUIRE((stage.director.save(bytes) && stage.director.restore(bytes) == Restored::done));
    CHECK(stage.run(1) == "1 -Wolf died, 1 -Wolf died, 1 -Chief died, 1 Rat, 1 Rat, 1 Rat, 1 Rat");
    REQUIRE(stage.director.reload(chapter_of(keys)));
    stage.kill(3);
    CHECK(stage.run(1) == "2 -Rat died, 2 -Rat died, 2 -Rat died");
    stage.kill();
    CHECK(stage.run(1) == "3 -Rat died, 3 Wolf, 3 Wolf, 3 Chief");
}

TEST_CASE("A kept squad whose first member dies before its second appears is still one squad") {
    Stage stage(beasts + "'spawners': [{'prefab': 'pair', 'keep': 1}]");
    const auto kill_first = [&](const Event& event) {
        if (event.spawn() != nullptr && event.spawn()->id == 1)
            stage.director.report_death(event.spawn()->monster);
        CHECK(broken_invariant(stage.director).empty());
    };
    CHECK(stage.run(1, kill_first) == "0 Rat, 0 -Rat died, 0 Rat");
}

TEST_CASE("Traits are drawn apart from all else, and are read by id through a reload") {
    const auto keys = [](std::string_view traits) {
        return detail::join(beasts,
                            "'points': {'p': {'radius': 9}}, 'spawners': [{'prefab': {'Rat': 1, 'Wolf': 1}, "
                            "'count': 2000, 'at': 'p', 'stats': {'hp': [1, 2]}, 'traits': {",
                            traits, "}}]");
    };
    Stage one(keys("'tough': 0.25"));
    Stage two(keys("'tough': 0.25, 'fast': 0.5"));
    const TraitId tough = two.director.trait("tough");
    CHECK(one.run(1) == two.run(1));
    REQUIRE(two.director.reload(chapter_of("'prefabs': {'Rat': {}, 'Wolf': {}}, 'traits': {'zany': {}}")));
    double both = 0;
    for (std::size_t i = 0; i < 2000; ++i) {
        REQUIRE(one.spawns[i].position == two.spawns[i].position);
        REQUIRE(one.spawns[i].traits.has("tough") == two.spawns[i].traits.has(tough));
        if (const Traits traits = two.spawns[i].traits; traits.size() == 2) {
            ++both;
            REQUIRE(traits.begin()->name == "fast");
        }
    }
    CHECK(both == Approx(250).margin(50));
    CHECK_FALSE(two.spawns[0].traits.has(two.director.trait("zany")));
}

TEST_CASE("A child has no trait, and a monster that is sent again keeps its own") {
    Stage stage(beasts + "'spawners': [{'prefab': 'Wolf', 'count': 2, 'traits': {'tough': 1}}]",
                {.remembers_stats = true});
    stage.run(1);
    stage.kill(1);
    REQUIRE(stage.director.send_again(stage.spawns[1].monster));
    std::vector<std::byte> bytes;
    REQUIRE((stage.director.save(bytes) && stage.director.restore(bytes) == Restored::done));
    stage.run(1);
    REQUIRE(stage.spawns.size() == 5);
    CHECK((stage.spawns[2].traits.empty() && stage.spawns[4].traits.begin()->data == "[1]"));
    stage.director.for_each_monster(
        [](const MonsterInfo& monster) { CHECK(monster.traits.has("tough") == (monster.id == 2)); });
}

TEST_CASE("The turn's clock goes on for the children of its survivors, and a spawner can stand outside the scales") {
    Stage stage(
        beasts +
        "'waves': [{'delay': 5, 'duration': 2, 'scale': {'stats': {'hp': {'start': 1, 'add': 1, 'perSeconds': 1, "
        "'clock': 'turn'}}}, 'spawners': [{'prefab': 'Wolf', 'count': 1}, {'prefab': 'Wolf', 'count': 1, "
        "'scale': false}]}, {'repeat': 'forever', 'duration': 0.001}]");
    stage.run(12);
    std::vector<std::byte> bytes;
    REQUIRE((stage.director.save(bytes) && stage.director.restore(bytes) == Restored::done));
    stage.kill();
    std::vector<double> health;
    stage.run(0.1, [&](const Event& event) {
        if (event.spawn() != nullptr)
            health.push_back(event.spawn()->stats["hp"]);
    });
    CHECK(health == std::vector<double>{80, 80, 10, 10});
}

TEST_CASE("A keep follows the turn's clock, and the values within its steps have that clock too") {
    CHECK(
        schedule_of("'prefabs': {'A': {'lifetime': 99}}, 'waves': [{'delay': 7, 'duration': 9, 'spawners': [{'prefab': "
                    "'A', 'keep': "
                    "{'clock': 'turn', 'stepsSeconds': [[0, 1], [2, {'start': 1, 'add': 1, 'perSeconds': 4}]]}}]}]") ==
        "7 A, 11 A, 15 A; finished 16");
}

TEST_CASE("The new keys are checked") {
    const auto [keys, codes] = GENERATE(table<std::string, std::string>({
        {"'spawners': [{'bag': {'Chief': 1, 'Rat': 5}, 'batch': 3}]", ""},
        {"'spawners': [{'bag': {'Chief': 1, 'Rat': 5}, 'batch': 3, 'count': 60}]", ""},
        {"'spawners': [{'bag': {'Chief': 1, 'Rat': 5}, 'batch': 4, 'count': 60}]", "never-fits"},
        {"'spawners': [{'bag': {'Chief': 1, 'pack': 1}, 'batch': 2}]", "never-fits"},
        {"'spawners': [{'bag': {'Rat': [0, 2]}}]", ""},
        {"'spawners': [{'bag': {'Rat': [0, 2]}, 'keep': 1}]", "bad-value"},
        {"'spawners': [{'bag': {}}]", "bad-value"},
        {"'spawners': [{'bag': {'Rat': 1}, 'budget': 3}]", "conflicting-keys"},
        {"'spawners': [{'bag': {'Rat': 1}, 'count': 'endless'}]", "endless-flood"},
        {"'spawners': [{'prefab': {'Chief': 1, 'Ogre': 1}, 'count': 9, 'batch': 4}]", "never-fits"},
        {"'spawners': [{'prefab': {'pack': 1, 'Rat': 1}, 'count': 9, 'batch': 3, 'maxAlive': 5}]", ""},
        {"'spawners': [{'prefab': {'pair': 1, 'Rat': 1}, 'count': 9, 'batch': 3, 'maxAlive': 5}]", "never-fits"},
        {"'maxAlive': 2, 'spawners': [{'prefab': 'pack', 'keep': 1}]", "never-fits"},
        {"'pools': {'Rat': 3}, 'spawners': [{'squad': ['Rat', 'Rat'], 'keep': 2}]", "pool-too-small"},
        {"'spawners': [{'prefab': 'pack', 'keep': 1, 'countAll': true}]", "conflicting-keys"},
        {"'spawners': [{'squad': ['pack'], 'count': 1}]", "unknown-prefab"},
        {"'spawners': [{'prefab': 'Rat', 'count': 1, 'traits': {'fast': {'start': 0, 'add': 0.1}}}]", "bad-value"},
        {"'spawners': [{'prefab': 'Rat', 'count': 1, 'scale': true}]", "bad-value"},
        {"'scale': false", "bad-value"},
        {"'waves': [{'duration': {'start': 1, 'add': 1, 'perSeconds': 1, 'clock': 'turn'}}]", "bad-value"},
        {"'waves': [{'duration': {'start': 1, 'add': 1, 'clock': 'chapter'}}]", "conflicting-keys"},
        {"'waves': [{'duration': 1, 'endAtLeft': 1}]", "conflicting-keys"},
        {"'waves': [{'endAtLeft': 1, 'spawners': [{'prefab': 'Rat', 'count': 3}]}]", "ends-early"},
    }));
    INFO(keys);
    CHECK(errors_of(beasts + keys) == codes);
}

TEST_CASE("A squad needs members and a name of its own, and traits have a limit") {
    CHECK(errors_of("'prefabs': {'A': {}}, 'squads': {'A': ['A'], 'b': []}") == "duplicate-key bad-value");
    std::string traits;
    for (int i = 0; i < 64; ++i)
        traits += detail::join("'t", i, "': {},");
    CHECK(errors_of("'traits': {" + traits + "}").empty());
    CHECK(errors_of("'traits': {" + traits + "'more': {}}") == "over-limit");
}

TEST_CASE("The bounds know caps, bags, kept squads and how many are left") {
    const auto bounds = [](const std::string& keys) { return analysis::pool_bounds(chapter_of(beasts + keys)); };
    CHECK(bounds("'spawners': [{'prefab': {'Ogre': 1, 'Rat': 1}, 'keep': 9}]")[3] == 2);
    CHECK(bounds("'spawners': [{'bag': {'Rat': 9, 'Wolf': 1}}]")[0] == 11);
    CHECK(bounds("'spawners': [{'prefab': 'pair', 'keep': 3}]")[0] == 6);
    CHECK(bounds("'waves': [{'repeat': 3, 'endAtLeft': 2, 'spawners': [{'prefab': 'Rat', 'count': 10}]}]")[0] == 14);
}

} // namespace spawnwell::test
