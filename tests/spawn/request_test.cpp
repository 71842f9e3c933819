// Spawns that the game asks for, sends again or holds back.

#include "support/catch.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

void refuse_first(Stage& stage, const Event& event, int& refusals) {
    if (event.offer() != nullptr && refusals-- > 0)
        stage.director.refuse();
}

} // namespace

TEST_CASE("A request spawns at a position or a point, with the chapter's stats, cap and counts") {
    Stage stage(
        "'prefabs': {'A': {'stats': {'hp': 10}, 'cost': 2.5}}, 'pools': {'A': 9}, 'duration': 99, 'maxAlive': 5,"
        "'scale': {'stats': {'hp': 3}}, 'points': {'ring': {'position': [100, 0], 'radius': 2, 'spread': 'even'}}");
    const PrefabId a = stage.table.find("A");
    CHECK(stage.director.diagnostics().empty());
    CHECK(stage.director.cost(a) == 2.5);
    CHECK_FALSE(stage.director.cost(PrefabId(7)));
    stage.run(1);
    REQUIRE(stage.director.spawn({.prefab = a, .count = 4, .point = "ring"}));
    REQUIRE(stage.director.spawn({.prefab = a, .count = 2, .position = {1, 2, 3}}));
    double hp = 0;
    CHECK(stage.run(1, [&](const Event& event) { hp += event.spawn()->stats["hp"]; }) == "1 A, 1 A, 1 A, 1 A, 1 A");
    CHECK(hp == 150);
    CHECK(stage.spawns[4].position == Position{1, 2, 3});
    // Four on an even ring are two opposite pairs.
    CHECK(std::abs(stage.spawns[0].position.x + stage.spawns[2].position.x - 200) < 1e-6);
    CHECK(std::abs(stage.spawns[1].position.y + stage.spawns[3].position.y) < 1e-6);
    CHECK((stage.spawns[0].point && !stage.spawns[0].spawner && !stage.spawns[4].point));
    stage.kill(1);
    CHECK(stage.run(1) == "2 -A died, 2 A");
    CHECK(stage.director.tally(a).spawned == 6);

    CHECK_FALSE(stage.director.spawn({.prefab = a, .point = "nowhere"}));
    CHECK_FALSE(stage.director.spawn({.prefab = a, .count = 0}));
    CHECK_FALSE(stage.director.spawn({.prefab = a, .count = limits::count}));
    CHECK_FALSE(stage.director.spawn({.prefab = a, .position = {NAN, 0}}));
    CHECK_FALSE(stage.director.spawn({.prefab = PrefabId{}}));
    CHECK(stage.director.tally().waiting_children == 0);
}

TEST_CASE("A request follows its pool's policy") {
    const auto run_with = [](const std::string& policy) {
        Stage stage("'prefabs': {'A': {}}, 'duration': 9, 'pools': {'A': {'size': 1, 'whenEmpty': '" + policy + "'}}");
        stage.director.spawn({.prefab = stage.table.find("A"), .count = 2});
        const std::string first = stage.run(1);
        stage.kill();
        return first + "; " + stage.run(1);
    };
    CHECK(run_with("grow") == "0 A, 0 A; 1 -A died, 1 -A died");
    CHECK(run_with("wait") == "0 A; 1 -A died, 1 A");
    CHECK(run_with("skip") == "0 A; 1 -A died");
    CHECK(run_with("recycle") == "0 A, 0 -A recycled, 0 A; 1 -A died");
}

TEST_CASE("A request is offered, and waits for its point to be on") {
    Stage stage("'prefabs': {'A': {}}, 'pools': {'A': 2}, 'duration': 1e6, 'points': {'p': {'radius': 5}}",
                {.offers = true});
    stage.director.spawn({.prefab = stage.table.find("A"), .point = "p"});
    int refusals = 2;
    std::vector<Position> offered;
    CHECK(stage.run(1, [&](const Event& event) {
        if (event.offer() != nullptr)
            offered.push_back(event.offer()->positions.front());
        refuse_first(stage, event, refusals);
    }) == "0.2 A");
    REQUIRE(offered.size() == 3);
    CHECK((offered[0] != offered[1] && offered[2] == stage.spawns[0].position));

    stage.director.switch_point("p", false);
    stage.director.spawn({.prefab = stage.table.find("A"), .point = "p"});
    CHECK(stage.run(9).empty());
    CHECK(stage.director.next_due() == 1'000'000s);
    stage.director.switch_point("p", true);
    CHECK(stage.run(1) == "10 A");

    const Position spot = *stage.director.draw_spot("p");
    CHECK((std::hypot(spot.x, spot.y) <= 5 && spot != *stage.director.draw_spot("p")));
    CHECK_FALSE(stage.director.draw_spot("q"));
}

TEST_CASE("A wave waits for a request and its children only if the game says so") {
    const bool is_awaited = GENERATE(false, true);
    Stage stage(
        "'prefabs': {'A': {}, 'B': {'stats': {'hp': 1}, 'onDeath': {'C': 1}}, 'C': {}}, 'pools': {'B': 1, 'C': 1},"
        "'waves': [{'scale': {'stats': {'hp': 7}}, 'spawners': [{'prefab': 'A', 'count': 1}]},"
        "          {'endWhen': 'allDead', 'spawners': [{'prefab': 'A', 'count': 1}]}]");
    stage.run(1);
    stage.director.spawn({.prefab = stage.table.find("B"), .is_awaited = is_awaited});
    CHECK(stage.director.monsters_left() == (is_awaited ? 2 : 1));
    stage.run(1, [&](const Event& event) { CHECK(event.spawn()->stats["hp"] == (is_awaited ? 7 : 1)); });
    CHECK(stage.spawns.back().wave == (is_awaited ? 1 : 0));
    stage.kill();
    stage.run(1);
    CHECK(stage.director.wave_number() == (is_awaited ? 1 : 2));
    if (is_awaited) {
        CHECK(stage.director.explain_waits() ==
              std::vector<std::string>{"wave 1 waits for the monsters that the game has asked for (1 left)"});
        stage.kill();
        stage.run(1);
    }
    stage.kill(1, "A");
    stage.run(1);
    CHECK(stage.director.finished());
}

TEST_CASE("An awaited request is cleared with its turn, and with no turn the chapter waits for it") {
    Stage stage("'prefabs': {'A': {}, 'B': {}}, 'pools': {'B': 2},"
                "'waves': [{'delay': 1, 'duration': 2, 'clear': true, 'spawners': [{'prefab': 'A', 'count': 1}]}]");
    const SpawnRequest request{.prefab = stage.table.find("B"), .is_awaited = true};
    stage.director.spawn(request);
    CHECK(stage.run(2) == "0 B, 1 A");
    stage.director.spawn(request);
    CHECK(stage.run(5) == "2 B, 3 -A cleared, 3 -B cleared");
    CHECK_FALSE(stage.director.finished());
    stage.kill();
    stage.run(1);
    CHECK(stage.director.finished());
}

TEST_CASE("A monster that is sent again keeps its id, spawner and stats, and its wave goes on waiting") {
    const auto keys = [](const std::string& hp) {
        return "'prefabs': {'A': {'stats': {'hp': " + hp +
               "}}}, 'points': {'p': {'radius': 9}}, 'maxAlive': 1,"
               "'pools': {'A': {'size': 1, 'whenEmpty': 'skip'}},"
               "'waves': [{'spawners': [{'prefab': 'A', 'count': 1, 'at': 'p', 'stats': {'speed': [1, 2]}}]}]";
    };
    Stage stage(keys("{'start': 10, 'add': 1, 'perSeconds': 1}"), {.remembers_stats = true});
    std::vector<StatsCopy> stats;
    const auto copy_stats = [&](const Event& event) {
        if (event.spawn() != nullptr)
            stats.emplace_back(event.spawn()->stats);
    };
    stage.run(5, copy_stats);
    stage.director.reload(chapter_of(keys("99")));
    REQUIRE(stage.director.send_again(stage.spawns[0].monster));
    CHECK_FALSE(stage.director.send_again(stage.spawns[0].monster));
    CHECK(stage.director.monsters_left() == 1);

    std::vector<std::byte> bytes;
    REQUIRE(stage.director.save(bytes));
    Stage later("'prefabs': {'Z': {'stats': {'other': 1}}}, 'duration': 1", {.remembers_stats = true});
    later.director.change_chapter(chapter_of(keys("99")));
    REQUIRE(later.director.restore(bytes) == Restored::done);
    CHECK(later.run(1, copy_stats) == "5 -A taken-back, 5 A");
    CHECK((stats.at(1)["hp"] == 10 && stats[1]["speed"] == stats[0]["speed"]));
    const Spawn again = later.spawns.at(0);
    CHECK((again.id == 1 && again.wave == 1 && again.spawner == stage.spawns[0].spawner));
    CHECK((again.point && again.position != stage.spawns[0].position));
    CHECK((later.director.tally().spawned == 1 && later.director.tally().escaped == 0));
    later.director.for_each_monster([](const MonsterInfo& monster) { CHECK(monster.stats["hp"] == 10); });

    later.director.send_again(again.monster, Position{4, 5});
    later.run(1);
    CHECK(later.spawns.back().position == Position{4, 5});
    later.kill();
    later.run(1);
    CHECK(later.director.finished());
}

TEST_CASE("Without remembered stats, send_again says why it does nothing") {
    Stage stage("'prefabs': {'A': {}}, 'spawners': [{'prefab': 'A', 'count': 1}]");
    stage.run(1);
    CHECK_FALSE(stage.director.send_again(stage.spawns[0].monster));
    REQUIRE(stage.director.diagnostics().size() == 1);
    CHECK_CONTAINS(to_string(stage.director.diagnostics()[0]), "remembers_stats");
}

TEST_CASE("A rest puts all of a spawner's times off by its length") {
    const auto run_with = [](const std::string& spawner, bool reloads) {
        const std::string keys = "'prefabs': {'A': {}}, 'spawners': [{'name': 's', 'prefab': 'A', " + spawner + "}]";
        Stage stage(keys);
        std::string log = stage.run(1.5);
        stage.director.set_resting(SpawnerId(0), true);
        log += "|" + stage.run(4);
        if (reloads)
            stage.director.reload(chapter_of(keys));
        log += stage.run(6);
        CHECK(stage.status("s").waits_for == Wait::rest);
        CHECK_FALSE(stage.director.next_due());
        stage.director.set_resting(SpawnerId(0), false);
        return log + "|" + stage.run(9);
    };
    const bool reloads = GENERATE(false, true);
    CHECK(run_with("'count': 4, 'every': 1", reloads) == "0 A, 1 A||12 A, 13 A");
    CHECK(run_with("'count': 3, 'over': 4", reloads) == "0 A||12 A, 14 A");
    CHECK(run_with("'count': 1, 'delay': 2", reloads) == "||12 A");
    CHECK(run_with("'keep': 2, 'respawn': 3", reloads) == "||13 A, 13 A");
}

TEST_CASE("A resting spawner replaces no dead, and still rests in its wave's next turn") {
    Stage stage("'prefabs': {'A': {}}, 'waves': [{'repeat': 2, 'duration': 10,"
                "'spawners': [{'prefab': 'A', 'keep': 1, 'countAll': true}]}]");
    CHECK(stage.run(1) == "0 A");
    CHECK(stage.director.set_resting(SpawnerId(0), true));
    CHECK_FALSE(stage.director.set_resting(SpawnerId(1), true));
    stage.kill();
    CHECK(stage.run(14) == "1 -A died");
    stage.director.set_resting(SpawnerId(0), false);
    CHECK(stage.run(1) == "15 A");
}

} // namespace spawnwell::test
