// The calls that a game makes without reading the manual.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

namespace {

const std::string rats_and_bats = "'prefabs': {'Rat': {'stats': {'hp': [1, 100]}}, 'Bat': {}, 'Boss': {}}, ";

std::string all_messages(const Scheduler& director) {
    std::string messages;
    for (const Diagnostic& found : director.diagnostics()) {
        CHECK(found.severity == Severity::warning);
        messages += found.message + "\n";
    }
    return messages;
}

std::vector<std::byte> players_save(const Stage& stage) {
    std::vector<std::byte> bytes;
    REQUIRE(stage.director.save_with_chapter(bytes));
    return bytes;
}

} // namespace

TEST_CASE("The wave number follows the edited list, and what could not be matched is named") {
    const std::string rats = "{'spawners': [{'prefab': 'Rat', 'count': 1}]},";
    const std::string bats = "{'spawners': [{'prefab': 'Bat', 'count': 2, 'every': 5}]},";
    const std::string boss = "{'spawners': [{'prefab': 'Boss', 'count': 9, 'every': 3}]},";
    Stage stage(rats_and_bats + "'waves': [" + rats + bats + "]");
    stage.run(1);
    stage.kill();
    stage.run(1);
    const auto edit = [&](const std::string& waves) {
        REQUIRE(stage.director.reload(chapter_of(rats_and_bats + "'waves': [" + waves + "]")));
        return stage.director.wave_number();
    };
    CHECK(edit(boss + rats + bats) == 3);
    CHECK_CONTAINS(all_messages(stage.director), "wave 1 is new and comes before the player's place");
    CHECK(edit(bats) == 1);
    CHECK_CONTAINS(all_messages(stage.director), "wave 2 of the earlier chapter matches none");
    CHECK(stage.run(9) == "6 Bat");
    CHECK(stage.spawns.back().wave == 1);
}

TEST_CASE("One of many equal waves keeps its place when they are all retuned") {
    const auto keys = [](int waves, const std::string& count) {
        std::string text = rats_and_bats + "'waves': [";
        for (int i = 0; i < waves; ++i)
            text += "{'spawners': [{'prefab': 'Rat', 'every': 1, 'count': " + count + "}]},";
        return text + "]";
    };
    Stage stage(keys(1000, "2"));
    stage.director.skip_to_wave(700);
    stage.run(0.5);
    stage.director.reload(chapter_of(keys(1000, "3")));
    CHECK(stage.director.wave_number() == 700);
    CHECK(stage.run(9) == "1 Rat, 2 Rat");
}

TEST_CASE("A chapter that has finished stays so through an edit") {
    Stage stage(rats_and_bats + "'spawners': [{'prefab': 'Rat', 'count': 1}]");
    stage.run(1);
    stage.kill();
    stage.run(1);
    REQUIRE(stage.director.reload(
        chapter_of(rats_and_bats + "'duration': 9, 'spawners': [{'prefab': 'Rat', 'count': 2}]")));
    CHECK(stage.run(5).empty());
    CHECK((stage.director.ended_by() == EndedBy::goal));
    stage.director.restart();
    CHECK(stage.run(1) == "0 Rat, 0 Rat");
}

TEST_CASE("A level with no name takes its own save and no other level's") {
    Stage forest(rats_and_bats + "'spawners': [{'prefab': 'Rat', 'count': 5}]");
    forest.run(1);
    const auto restore_into = [&](const std::string& spawners) {
        return Stage(rats_and_bats + "'spawners': [" + spawners + "]").director.restore(players_save(forest));
    };
    CHECK(restore_into("{'prefab': 'Rat', 'count': 6}") == Restored::done);
    CHECK(restore_into("{'prefab': 'Rat', 'count': 5}, {'prefab': 'Boss', 'count': 1}") == Restored::done);
    CHECK(restore_into("{'prefab': 'Bat', 'count': 6}") == Restored::other_chapter);
    CHECK(restore_into("{'prefab': 'Rat', 'keep': 3, 'respawn': 2}") == Restored::other_chapter);
}

TEST_CASE("A death with no position leaves its children where the monster appeared, also after a restore") {
    const std::string keys = "'prefabs': {'A': {'onDeath': {'B': 1}}, 'B': {}}, 'points': {'p': {'position': [50, 50], "
                             "'radius': 9}}, 'spawners': [{'prefab': 'A', 'count': 2, 'at': 'p'}]";
    Stage first(keys);
    first.run(1);
    Stage second(keys);
    REQUIRE(second.director.restore(players_save(first)) == Restored::done);
    second.director.report_death(first.spawns[0].monster);
    second.director.report_death(first.spawns[1].monster, {}, Body::kept);
    second.run(1);
    CHECK((second.spawns.at(0).position == first.spawns[0].position));
    CHECK((second.spawns.at(1).position == first.spawns[1].position));
}

TEST_CASE("A requested monster that is sent again returns to its place") {
    Stage stage(rats_and_bats + "'duration': 60", {.remembers_stats = true});
    stage.director.spawn({.prefab = stage.table.find("Rat"), .position = {500, 700}});
    stage.run(1);
    REQUIRE(stage.director.send_again(stage.spawns[0].monster));
    stage.run(1);
    CHECK((stage.spawns.at(1).position == Position{500, 700}));
}

TEST_CASE("A copy of an event keeps its stats") {
    Stage stage(rats_and_bats + "'spawners': [{'prefab': 'Rat', 'count': 2}]");
    std::vector<double> read;
    std::vector<Event> queue;
    queue.reserve(2);
    read.reserve(2);
    CHECK(allocations_in([&] {
              for (const Event& event : stage.director.advance(Time(1))) {
                  read.push_back(event.spawn()->stats["hp"]);
                  queue.push_back(event);
              }
          }) == 0);
    REQUIRE(read.at(0) != read.at(1));
    CHECK(queue[0].spawn()->stats["hp"] == read[0]);
}

TEST_CASE("Copies of many stats keep their numbers as their list grows") {
    std::string stats;
    for (int i = 0; i < 20; ++i)
        stats += "'s" + std::to_string(i) + "': [1, 100],";
    Stage stage("'prefabs': {'Rat': {'stats': {" + stats + "}}}, 'spawners': [{'prefab': 'Rat', 'count': 9}]");
    std::vector<double> read;
    stage.run(1, [&](const Event& event) { read.push_back(event.spawn()->stats["s19"]); });
    REQUIRE(stage.spawns.size() == 9);
    for (std::size_t i = 0; i < read.size(); ++i)
        CHECK(stage.spawns[i].stats["s19"] == read[i]);
}

TEST_CASE("A count follows its variable until its spawner starts") {
    Stage stage(
        rats_and_bats +
        "'variables': {'players': {'default': 1, 'min': 1, 'max': 4}}, 'spawners': [{'prefab': "
        "'Rat', 'afterSignal': 'door', 'every': 1, 'count': {'start': 1, 'add': 1, 'perVariable': 'players'}}]");
    stage.run(1);
    stage.director.set_variable("players", 3);
    stage.director.raise("door");
    CHECK(stage.run(1) == "1 Rat");
    stage.director.set_variable("players", 4);
    CHECK(stage.run(9) == "2 Rat, 3 Rat");
}

TEST_CASE("A scale multiplies each entry of a bag") {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Stage stage(rats_and_bats + "'scale': {'count': 0.5}, 'spawners': [{'bag': {'Rat': 9, 'Boss': 1}}]",
                    {.seed = seed});
        stage.run(1);
        CHECK(stage.pool("Rat").active == 4);
        CHECK(stage.pool("Boss").active == 1);
    }
}

TEST_CASE("A refused call allocates nothing, and is named once in the diagnostics") {
    Stage stage(rats_and_bats +
                "'variables': {'players': {'default': 1, 'min': 1, 'max': 4}}, 'points': {'gate': {}}, 'traits': "
                "{'elite': {}}, 'spawners': [{'prefab': 'Rat', 'count': 1, 'afterSignal': 'door'}]");
    Scheduler& director = stage.director;
    director.trait("Elite");
    CHECK(allocations_in([&] {
              for (int twice = 0; twice < 2; ++twice) {
                  director.raise("Door");
                  director.set_variable("player", 2);
                  director.set_variable("players", 5);
                  director.switch_point("Gate", false);
                  director.set_resting(director.find_spawner("boss"), true);
                  director.set_keep_monster_count(SpawnerId(0), 3);
                  director.skip_to_wave(7);
                  director.spawn({.prefab = stage.table.find("Rot")});
              }
          }) == 0);
    CHECK(director.diagnostics().size() == 9);
    for (const char* words :
         {R"(did you mean "elite")", R"(did you mean "door")", R"(did you mean "players")", "not from 1 to 4",
          R"(did you mean "gate")", "a spawner by a null", "the keep of", "skips to a wave", "a prefab by a null"})
        CHECK_CONTAINS(all_messages(director), words);
}

TEST_CASE("A spawner whose offers are refused says so") {
    Stage stage(rats_and_bats + "'spawners': [{'name': 's', 'prefab': 'Rat', 'count': 2, 'every': 5}]",
                {.offers = true});
    for ([[maybe_unused]] const Event& event : stage.director.advance(std::chrono::seconds(60)))
        stage.director.refuse();
    CHECK(stage.status("s").waits_for == Wait::acceptance);
    CHECK_CONTAINS(stage.director.explain_waits().at(0), "accept an offer");
    stage.run(1);
    CHECK(stage.status("s").waits_for == Wait::due);
}

TEST_CASE("A mix that is restarted later, and is larger then, allocates nothing") {
    Stage stage(rats_and_bats +
                "'duration': 99, 'spawners': [{'prefab': {'Rat': 1, 'Bat': 1}, 'count': {'start': 0, 'add': 1, "
                "'perSeconds': 5, 'limit': 2}}]");
    stage.run(20);
    CHECK(allocations_in([&] {
              stage.director.restart_spawner(SpawnerId(0));
              for ([[maybe_unused]] const Event& event : stage.director.advance(Time(1))) {
              }
          }) == 0);
    CHECK(stage.alive() == 2);
}

TEST_CASE("Many squads that share a cap leave their weight to the others when it is full") {
    std::string squads;
    std::string weights;
    for (int i = 0; i < 100; ++i) {
        squads += "'s" + std::to_string(i) + "': ['Bat', 'Boss'],";
        weights += "'s" + std::to_string(i) + "': 1,";
    }
    Stage stage("'prefabs': {'Rat': {}, 'Bat': {}, 'Boss': {'maxAlive': 3}}, 'squads': {" + squads +
                "}, 'spawners': [{'count': 50, 'every': 0.01, 'prefab': {" + weights + "'Rat': 1}}]");
    stage.run(1);
    CHECK(stage.pool("Boss").active == 3);
    CHECK(stage.pool("Rat").active == 47);
}

} // namespace spawnwell::test
