#include "support/catch.hpp"
#include "support/stage.hpp"

#include <numeric>

namespace spawnwell::test {

namespace {

// The number in a name is its lifetime. An Egg lives for 2 seconds and leaves three of A1.
std::string schedule(const std::string& keys, const sim::SimulationOptions& options = {}, double seconds = 1000) {
    return schedule_of("'prefabs': {'A1': {'lifetime': 1}, 'B3': {'lifetime': 3}, 'C9': {'lifetime': 9}, "
                       "'Egg': {'lifetime': 2, 'onDeath': {'A1': 3}}}, " +
                           keys,
                       options, seconds);
}

// One stat at each spawn.
std::vector<double> stat_values(const std::string& keys, const sim::SimulationOptions& options = {}) {
    std::vector<double> values;
    sim::play(chapter_of(keys), std::chrono::hours(1), options, [&](const Event& event, const Scheduler&) {
        if (event.spawn() != nullptr)
            values.push_back(event.spawn()->stats["hp"]);
    });
    return values;
}

} // namespace

TEST_CASE("Batches keep their pace") {
    CHECK(schedule("'spawners': [{'prefab': 'A1', 'count': 3, 'batch': 2, 'every': 4, 'delay': 0.5}]") ==
          "0.5 A1, 0.5 A1, 4.5 A1; finished 5.5");
    CHECK(schedule("'spawners': [{'prefab': 'A1', 'count': 4, 'over': 2}]") ==
          "0 A1, 0.666667 A1, 1.333333 A1, 2 A1; finished 3");
    CHECK(schedule("'spawners': [{'squad': ['B3', 'A1'], 'count': 2, 'every': 1, 'maxAlive': 2}]") ==
          "0 B3, 0 A1, 3 B3, 3 A1; finished 6");
    CHECK(schedule("'spawners': [{'prefab': 'A1', 'count': 'endless', 'every': 2}]", {}, 4) ==
          "0 A1, 2 A1, 4 A1; running 4");
}

TEST_CASE("Spawners wait for each other and for signals") {
    CHECK(schedule("'spawners': [{'prefab': 'A1', 'count': 1, 'afterDead': 'x'}, {'name': 'x', 'prefab': 'Egg', "
                   "'count': 1}]") == "0 Egg, 2 A1, 2 A1, 2 A1, 3 A1; finished 4");
    const std::string gated =
        "'waves': [{'repeat': 2, 'spawners': [{'prefab': 'A1', 'count': 1, 'afterSignal': 'go'}]}]";
    CHECK(schedule(gated) == "0 A1, 1 A1; finished 2");
    CHECK(schedule(gated, {.signals = {{"go", from_seconds(7)}, {"go", from_seconds(2)}}}) == "2 A1, 7 A1; finished 8");
    CHECK(schedule(gated, {.signals = {{"go", from_seconds(2)}, {"go", from_seconds(2.5)}}}) == "2 A1; stuck 3");
    CHECK(schedule("'spawners': [{'name': 'x', 'prefab': 'B3', 'count': 1}, {'prefab': 'C9', 'count': 9, 'every': 2, "
                   "'untilDead': 'x', 'clear': true}]") == "0 B3, 0 C9, 2 C9; finished 3");
}

TEST_CASE("Each pool policy does its part when the pool is empty") {
    const auto with = [](const std::string& pool) {
        return schedule("'pools': {'B3': " + pool + "}, 'spawners': [{'prefab': 'B3', 'count': 4, 'every': 1}]");
    };
    CHECK(with("1") == "0 B3, 1 B3, 2 B3, 3 B3; finished 6");
    CHECK(with("{'size': 1, 'max': 2}") == "0 B3, 1 B3, 3 B3, 4 B3; finished 7");
    CHECK(with("{'size': 1, 'whenEmpty': 'wait'}") == "0 B3, 3 B3, 6 B3, 9 B3; finished 12");
    CHECK(with("{'size': 1, 'whenEmpty': 'skip'}") == "0 B3, 3 B3; finished 6");
    Stage stage("'prefabs': {'A': {}}, 'pools': {'A': {'size': 2, 'whenEmpty': 'recycle'}}, 'spawners': [{'prefab': "
                "'A', 'count': 3, 'every': 1}]");
    CHECK(stage.run(5) == "0 A, 1 A, 2 -A recycled, 2 A");
    CHECK_FALSE(stage.director.is_alive(stage.spawns[0].monster));
}

TEST_CASE("A batch waits in place of recycling what a keep spawner has set aside") {
    CHECK(schedule("'pools': {'B3': {'size': 1, 'whenEmpty': 'recycle'}}, 'spawners': [{'prefab': 'B3', 'count': 2, "
                   "'every': 2},"
                   "{'prefab': 'B3', 'keep': 1, 'count': 1, 'delay': 1}]") == "0 B3, 3 B3, 3 B3; finished 6");
}

TEST_CASE("Waves repeat, time out, clear and end as they are told") {
    CHECK(schedule("'waves': [{'repeat': 4, 'duration': 2, 'spawners': [{'prefab': 'C9', 'count': 1, 'firstTurn': 2, "
                   "'everyTurns': 2}]}]") == "2 C9, 6 C9; finished 8");
    CHECK(
        schedule(
            "'waves': [{'timeout': 1, 'clear': true, 'spawners': [{'prefab': 'Egg', 'count': 1}]}, {'duration': 5}]") ==
        "0 Egg; finished 6");
    CHECK(schedule("'waves': [{'endWhen': 'spawned', 'spawners': [{'prefab': 'C9', 'count': 1}]},"
                   "{'endWhen': 'allDead', 'delay': 1, 'spawners': [{'prefab': 'A1', 'count': 1}]}]") ==
          "0 C9, 1 A1; finished 9");
    CHECK(schedule("'duration': 5, 'waves': [{'spawners': [{'prefab': 'A1', 'count': 1}]}]") == "0 A1; finished 5");
}

TEST_CASE("Values follow the turn, the clock and the variables") {
    const auto hp = [](const std::string& value, const sim::SimulationOptions& options = {}) {
        return stat_values(
            "'variables': {'v': {'default': 2, 'min': 1, 'max': 5}}, 'prefabs': {'A': {'stats': {'hp': " + value +
                "}}}, 'waves': [{'repeat': 4, 'duration': 10, 'spawners': [{'prefab': 'A', 'count': 1}]}]",
            options);
    };
    using Values = std::vector<double>;
    CHECK(hp("{'cycle': [4, 5, 6]}") == Values{4, 5, 6, 4});
    CHECK(hp("{'start': 9, 'add': -2, 'per': 1.5, 'limit': 6}") == Values{9, 9, 7, 6});
    CHECK(hp("{'start': 1, 'times': 3, 'perSeconds': 5, 'from': 12, 'limit': 20}") == Values{1, 1, 3, 20});
    CHECK(hp("{'steps': [[0, 7], [2, {'start': 1, 'add': 1}]]}") == Values{7, 7, 1, 2});
    CHECK(hp("{'stepsSeconds': [[0, 7], [20, {'start': 1, 'add': 1}]]}") == Values{7, 7, 3, 4});
    CHECK(hp("{'start': 10, 'add': 5, 'perVariable': 'v'}") == Values(4, 15));
    CHECK(hp("{'start': 10, 'add': 5, 'perVariable': 'v'}", {.variables = {{"v", 5}}}) == Values(4, 30));
}

TEST_CASE("A spawner's stats reach its picks, and its scale their children too, even after its turn") {
    CHECK(stat_values(
              "'prefabs': {'A': {'stats': {'hp': 1}, 'onDeath': {'B': 1}}, 'B': {'stats': {'hp': 2}}}, 'scale': "
              "{'stats': {'hp': 10}},"
              "'waves': [{'repeat': 2, 'duration': 1, 'spawners': [{'prefab': 'A', 'count': 1, 'stats': {'hp': 7},"
              "'scale': {'stats': {'hp': {'cycle': [1, 3]}}}}]}, {'duration': 20}]") ==
          std::vector<double>{70, 210, 20, 60});
}

TEST_CASE("A budget is spent on what it can still afford") {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const auto costs =
            stat_values("'prefabs': {'A': {'cost': 0.7, 'stats': {'hp': 7}}, 'B': {'cost': 4, 'stats': {'hp': 40}}},"
                        "'spawners': [{'prefab': {'A': 1, 'B': 3}, 'budget': 7, 'scale': {'count': 2}, 'batch': 2}]",
                        {.seed = seed});
        const double spent = std::accumulate(costs.begin(), costs.end(), 0.0);
        CHECK((spent <= 140 && spent > 133));
    }
}

TEST_CASE("A body keeps its object and nothing else") {
    Stage stage("'prefabs': {'A': {'linger': 5}}, 'maxAlive': 1, 'spawners': [{'prefab': 'A', 'count': 2}]");
    stage.run(1);
    stage.kill();
    CHECK(stage.run(1) == "1 -A died, 1 A");
    CHECK(stage.pool("A").active == 2);
    std::vector<Time> ends;
    stage.run(9, [&](const Event& event) {
        if (event.body_end() != nullptr && stage.table.contains(event.body_end()->monster))
            ends.push_back(event.time);
    });
    CHECK(ends == std::vector{from_seconds(6)});
    CHECK(stage.pool("A").active == 1);
}

TEST_CASE("Editing one spawner leaves the others' draws alone, even under a shared cap") {
    const auto draws = [](const std::string& others) {
        std::vector<std::tuple<std::string, double, double>> seen;
        const Chapter chapter =
            chapter_of("'prefabs': {'A': {'stats': {'hp': [1, 99]}}, 'B': {'extends': 'A'}}, 'maxAlive': 3, 'points': "
                       "{'p': {'radius': 9}},"
                       "'spawners': [" +
                       others + "{'name': 'x', 'prefab': {'A': 1, 'B': 1}, 'count': 20, 'every': [0, 2], 'at': 'p'}]");
        sim::play(chapter, std::chrono::hours(1), {}, [&](const Event& event, const Scheduler& scheduler) {
            if (const Spawn* spawn = event.spawn(); spawn != nullptr && spawn->spawner == scheduler.find_spawner("x"))
                seen.emplace_back(scheduler.table().name(spawn->prefab), spawn->position.x, spawn->stats["hp"]);
        });
        return seen;
    };
    CHECK(draws("").size() == 20);
    CHECK(draws("") == draws("{'prefab': 'A', 'keep': 2, 'count': 9, 'respawn': [0, 3], 'at': 'p'}, "));
}

TEST_CASE("A run that grows past a limit stops there and names the spawner") {
    const auto report =
        sim::play(chapter_of("'prefabs': {'A': {}}, 'waves': [{'repeat': 'forever', 'duration': 1, 'spawners':"
                             "[{'name': 'swarm', 'prefab': 'A', 'every': 9, 'count': {'start': 1, 'add': 4000000}}]}]"),
                  std::chrono::hours(1));
    CHECK(report.ending == sim::Ending::over_limit);
    CHECK(report.time == from_seconds(3));
    CHECK_CONTAINS(report.errors.at(0).message, "spawner \"swarm\" has grown to 12000001");
}

} // namespace spawnwell::test
