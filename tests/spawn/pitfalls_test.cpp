// What goes wrong in shipped spawners.

#include "support/catch.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

namespace {
const std::string two_prefabs = "'prefabs': {'A': {}, 'B': {}}, ";
}

TEST_CASE("A death that is reported twice counts once") {
    Stage stage("'prefabs': {'A': {'onDeath': {'B': 1}}, 'B': {}}, 'spawners': [{'prefab': 'A', 'count': 2}]");
    stage.run(1);
    const SlotHandle first = stage.spawns[0].monster;
    CHECK(stage.director.report_death(first));
    CHECK_FALSE(stage.director.report_death(first));
    CHECK(stage.run(1) == "1 -A died, 1 B");
    CHECK_FALSE(stage.director.report_death(first));
    CHECK_FALSE(stage.director.report_death({}));
    CHECK_FALSE(stage.director.report_death(stage.table.acquire(stage.table.find("A"))));
    CHECK(stage.alive() == 2);
}

TEST_CASE("A monster that is removed with no death does not freeze its wave") {
    Stage stage(
        "'prefabs': {'A': {'onDeath': {'B': 1}}, 'B': {}}, 'waves': [{'spawners': [{'prefab': 'A', 'count': 2}]}]");
    stage.run(1);
    stage.table.release(stage.spawns[0].monster);
    if (GENERATE(true, false))
        stage.table.clear();
    else
        stage.director.report_escape(stage.spawns[1].monster);
    CHECK(stage.run(1) == "1 -A escaped, 1 -A escaped");
    CHECK(stage.director.finished());
}

TEST_CASE("A reservation does not outlive its wave") {
    Stage stage(
        two_prefabs +
        "'maxAlive': 3, 'waves': [{'repeat': 50, 'duration': 1, 'clear': true, 'spawners': ["
        "{'prefab': 'A', 'keep': 9, 'respawn': [0, 2]}]}, {'spawners': [{'prefab': 'B', 'count': 3, 'batch': 3}]}]");
    stage.run(49.99);
    CHECK(stage.director.tally().reserved > 0);
    CHECK(stage.run(1).ends_with("50 B, 50 B, 50 B"));
    CHECK(stage.director.tally().reserved == 0);
}

TEST_CASE("A squad does not overshoot a cap") {
    Stage stage(two_prefabs + "'maxAlive': 5, 'spawners': [{'squad': ['A', 'A', 'B'], 'count': 2}]");
    CHECK(stage.run(1) == "0 A, 0 A, 0 B");
    stage.kill(1);
    CHECK(stage.run(1) == "1 -A died, 1 A, 1 A, 1 B");
}

TEST_CASE("A large batch does not starve behind small ones") {
    Stage stage(two_prefabs + "'maxAlive': 4, 'spawners': [{'prefab': 'A', 'keep': 4}, {'prefab': 'B', 'count': 4, "
                              "'batch': 4, 'delay': 0.5}]");
    for (int second = 0; second < 4; ++second) {
        stage.run(1);
        stage.kill(1);
    }
    CHECK(stage.run(1) == "4 -A died, 4 B, 4 B, 4 B, 4 B");
}

TEST_CASE("Killing endless support does not drain what is left of the wave") {
    Stage stage(
        two_prefabs +
        "'waves': [{'spawners': [{'squad': ['B', 'B'], 'count': 3, 'every': 99}, {'prefab': 'A', 'keep': 5}]}]");
    stage.run(1, [&](const Event&) { CHECK(stage.director.monsters_left() == 6); });
    for (int second = 0; second < 10; ++second) {
        stage.kill(5, "A");
        stage.run(1);
    }
    CHECK(stage.director.monsters_left() == 6);
    stage.kill(1, "B");
    CHECK(stage.director.monsters_left() == 5);
}

TEST_CASE("The order of spawners in the file does not end a wave early") {
    std::array<std::string, 4> spawners{"{'name': 'a', 'prefab': 'A', 'count': 1}",
                                        "{'name': 'b', 'prefab': 'A', 'count': 0, 'afterDead': 'a'}",
                                        "{'name': 'c', 'prefab': 'B', 'count': 1, 'afterDead': 'b', 'delay': 2}",
                                        "{'name': 'd', 'prefab': 'B', 'count': 0}"};
    do {
        CHECK(schedule_of(two_prefabs + "'waves': [{'spawners': [" + spawners[0] + "," + spawners[1] + "," +
                          spawners[2] + "," + spawners[3] + "]}]") == "0 A, 12 B; finished 22");
    } while (std::next_permutation(spawners.begin(), spawners.end()));
}

TEST_CASE("Nothing survives a restart") {
    Stage stage("'prefabs': {'A': {'onDeath': {'B': 3}, 'linger': 50}, 'B': {}}, 'pools': {'B': {'size': 1, "
                "'whenEmpty': 'wait'}}, 'maxAlive': 6,"
                "'spawners': [{'name': 'k', 'prefab': 'A', 'keep': 9, 'respawn': [0, 9]}, {'prefab': 'A', 'count': 1, "
                "'afterSignal': 'go'}]");
    const std::string first = stage.run(6);
    stage.kill(1);
    stage.director.raise("go");
    stage.director.set_keep_monster_count(stage.director.find_spawner("k"), 20);
    stage.run(1);
    REQUIRE(stage.director.tally().waiting_children > 0);
    stage.director.restart();
    CHECK_CONTAINS(stage.run(0), "cleared");
    CHECK(stage.pool("A").active + stage.pool("B").active == 0);
    CHECK(stage.director.tally().reserved + stage.director.tally().waiting_children + stage.director.tally().spawned ==
          0);
    CHECK(stage.run(6) == first);
    CHECK(stage.pool("B").peak == 0);
}

TEST_CASE("One long frame neither loses nor bunches spawns") {
    CHECK(Stage(two_prefabs + "'spawners': [{'prefab': 'A', 'count': 4, 'every': 0.25}]").run(3600) ==
          "0 A, 0.25 A, 0.5 A, 0.75 A");
}

TEST_CASE("A negative or non-finite frame time counts as none") {
    using Seconds = std::chrono::duration<double>;
    Stage stage(two_prefabs + "'spawners': [{'prefab': 'A', 'count': 2, 'every': 2}]");
    stage.run(1);
    for (const double bad : {-1.0, -1e300, std::nan(""), HUGE_VAL, -HUGE_VAL})
        CHECK(stage.director.advance(Seconds(bad)).begin() == std::default_sentinel);
    CHECK(stage.director.now() == from_seconds(1));
    CHECK(stage.run(2) == "2 A");
    for (int i = 0; i < 20; ++i)
        CHECK(stage.director.advance(std::chrono::hours::max()).begin() == std::default_sentinel);
    CHECK(stage.director.now() > std::chrono::hours(1'000'000));
}

TEST_CASE("No monster lands on a spot that the game refused") {
    Stage stage(two_prefabs + "'points': {'p': {'radius': 12}}, 'spawners': [{'prefab': {'A': 1, 'B': 1}, 'count': 12, "
                              "'batch': 12, 'at': 'p'},"
                              "{'squad': ['A', 'B'], 'count': 3, 'at': 'p'}, {'prefab': 'A', 'keep': 5, 'at': 'p'}]",
                {.offers = true});
    std::vector<Position> taken{Position{}};
    const auto is_free = [](Position spot, std::span<const Position> others) {
        return std::all_of(others.begin(), others.end(),
                           [&](Position other) { return std::hypot(spot.x - other.x, spot.y - other.y) >= 3; });
    };
    int refusals = 0;
    stage.run(600, [&](const Event& event) {
        if (const Offer* offer = event.offer()) {
            bool fits = true;
            for (std::size_t i = 0; i < offer->positions.size(); ++i)
                fits = fits && is_free(offer->positions[i], taken) &&
                       is_free(offer->positions[i], offer->positions.first(i));
            refusals += !fits && stage.director.refuse() ? 1 : 0;
        } else if (const Spawn* spawn = event.spawn()) {
            CHECK(is_free(spawn->position, taken));
            taken.push_back(spawn->position);
        }
    });
    CHECK(refusals > 5);
    CHECK(stage.spawns.size() == 23);
}

} // namespace spawnwell::test
