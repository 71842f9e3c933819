#include "support/catch.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

namespace {
const std::string cast = "'prefabs': {'A': {}, 'B': {}}, ";
}

TEST_CASE("A reload keeps the progress of spawners that match, and starts new ones now") {
    Stage stage(cast + "'spawners': [{'prefab': 'A', 'count': 3, 'every': 10}, {'name': 'gone', 'prefab': 'B', "
                       "'count': 5, 'every': 2}]");
    stage.run(1);
    REQUIRE(stage.director.reload(chapter_of(cast + "'spawners': [{'name': 'new', 'prefab': 'B', 'count': 1, "
                                                    "'delay': 1}, {'prefab': 'A', 'count': 3, 'every': 4}]")));
    CHECK(stage.run(30) == "2 B, 4 A, 8 A");
    CHECK(stage.alive() == 5);
    stage.kill(3, "A");
    stage.director.report_death(stage.spawns[2].monster);
    CHECK(stage.run(1).ends_with("31 -B cleared"));
}

TEST_CASE("Targets and pools follow the new file, and the living stay") {
    const auto keys = [](const std::string& keep, const std::string& size) {
        return cast + "'poolSize': " + size + ", 'spawners': [{'prefab': 'A', 'keep': " + keep + "}]";
    };
    Stage stage(keys("3", "2"));
    stage.run(1);
    stage.director.reload(chapter_of(keys("4", "2")));
    CHECK(stage.run(1) == "1 A");
    CHECK(stage.pool("A").grown == 2);
    stage.director.reload(chapter_of(keys("1", "1")));
    CHECK(stage.run(1).empty());
    CHECK(stage.pool("A").all == 4);
    stage.kill();
    stage.run(1);
    CHECK(stage.pool("A").all == 1);
}

TEST_CASE("A chapter with errors leaves the old one playing") {
    Stage stage(cast + "'spawners': [{'prefab': 'A', 'count': 2, 'every': 2}]");
    Chapter broken = stage.director.chapter();
    broken.spawners[0].prefabs[0].key.name = "C";
    stage.run(1);
    CHECK_FALSE(stage.director.reload(broken));
    CHECK_FALSE(stage.director.change_chapter(broken));
    CHECK(stage.director.diagnostics()[0].code == Code::unknown_prefab);
    CHECK(stage.run(2) == "2 A");
}

TEST_CASE("A reload finds the running wave by its name, or goes on if it is gone") {
    const std::string first = "{'name': 'one', 'spawners': [{'prefab': 'A', 'count': 2, 'every': 2}]}";
    const std::string second = "{'name': 'two', 'spawners': [{'prefab': 'B', 'count': 1}]}";
    Stage stage(cast + "'waves': [" + first + "," + second + "]");
    stage.run(1);
    SECTION("moved") {
        stage.director.reload(chapter_of(cast + "'waves': [{'duration': 50}, " + first + "," + second + "]"));
        CHECK(stage.run(2) == "2 A");
        stage.kill();
        CHECK(stage.run(1).ends_with("3 B"));
    }
    SECTION("removed") {
        stage.director.reload(chapter_of(cast + "'waves': [" + second + "]"));
        CHECK(stage.run(2) == "1 B");
    }
}

TEST_CASE("A raised count brings a finished spawner back, and a new cap binds what waits") {
    Stage stage(cast + "'spawners': [{'prefab': 'A', 'count': 1}]");
    stage.run(1);
    stage.director.reload(chapter_of(cast + "'maxAlive': 2, 'spawners': [{'prefab': 'A', 'count': 4}]"));
    CHECK(stage.run(1) == "1 A");
    stage.director.reload(chapter_of(
        cast + "'pools': {'A': {'size': 2, 'whenEmpty': 'recycle'}}, 'spawners': [{'prefab': 'A', 'count': 3}]"));
    CHECK(stage.run(1) == "2 -A recycled, 2 A");
    CHECK_FALSE(stage.director.is_alive(stage.spawns[0].monster));
}

TEST_CASE("A reload inside a squad lets the squad come out whole") {
    Stage stage(cast + "'spawners': [{'squad': ['A', 'A', 'A'], 'count': 2}]");
    const Chapter next = chapter_of(cast + "'spawners': [{'prefab': 'B', 'count': 1}]");
    CHECK(stage.run(1, [&](const Event&) {
        if (stage.spawns.size() == 1)
            stage.director.reload(next);
    }) == "0 A, 0 A, 0 A, 0 B");
}

} // namespace spawnwell::test
