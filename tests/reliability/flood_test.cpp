#include "support/catch.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

using namespace std::chrono_literals;

TEST_CASE("Children that pile up behind a small pool end the run, with the limit and the spawner") {
    const sim::ChapterReport report = sim::play(
        chapter_of(
            "'prefabs': {'A': {'lifetime': 0.1, 'onDeath': {'B': 100000}}, 'B': {'lifetime': 999}}, 'pools': {'B': "
            "{'size': 1, "
            "'whenEmpty': 'wait'}}, 'spawners': [{'name': 'nest', 'prefab': 'A', 'count': 'endless', 'every': 1}]"),
        1h);
    REQUIRE(report.ending == sim::Ending::over_limit);
    CHECK_CONTAINS(report.errors.at(0).message, "spawner \"nest\" passes the limit of 10000000 living monsters");
}

TEST_CASE("Spawns that would go on for ever in one instant end the run, with the limit and the spawner", "[slow]") {
    Stage stage("'prefabs': {'A': {}}, 'spawners': [{'name': 'loop', 'prefab': 'A', 'keep': 1}]");
    for (const Event& event : stage.director.advance(1s)) {
        if (event.spawn() != nullptr)
            stage.director.report_death(event.spawn()->monster);
    }
    REQUIRE(stage.director.outcome() == Outcome::over_limit);
    CHECK_CONTAINS(stage.director.diagnostics().back().message,
                   "at 0 s, spawner \"loop\" passes the limit of 10000000 picks and turns in one instant");
}

} // namespace spawnwell::test
