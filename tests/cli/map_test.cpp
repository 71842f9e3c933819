#include "cli/importing.hpp"

namespace spawnwell::test {

namespace {

using Json = nlohmann::json;

Json object_of(const std::string& keys) {
    return Json::parse(json_of(keys));
}

// A map of 400 by 200 pixels with one layer, "Things".
std::string map_with(const std::string& objects, const std::string& keys = "") {
    return json_of("'width': 20, 'height': 10, 'tilewidth': 20, 'tileheight': 20, " + keys +
                   "'layers': [{'name': 'Things', 'objects': [" + objects + "]}]");
}

} // namespace

TEST_CASE_METHOD(Workplace, "A map that Tiled has saved gives its points and lanes") {
#ifdef SPAWNWELL_HAS_PUGIXML
    const std::string map = GENERATE("marsh.tmj", "marsh.tmx");
#else
    const std::string map = "marsh.tmj";
#endif
    write("level.json",
          json_of("'points': {'yard': {'position': [1, 2, 3], 'radius': 9, 'innerRadius': 2, 'notes': 'kept'}}, "
                  "'arena': {}, 'waves': [{'duration': 1}]"));
    const auto done = ask("import '" + (root / "tests/cli/exchange" / map).string() + "' level.json");
    CHECK(done["diagnostics"].size() == 2);
    CHECK(done["diagnostics"][0]["code"] == "passed-over");
    const auto chapter = nlohmann::json::parse(read("level.json"));
    CHECK(chapter["points"] ==
          nlohmann::json::parse(
              json_of("'gate': {'position': [115.5, 220]}, 'pond': {'position': [355, 160], 'radius': 40}, "
                      "'yard': {'position': [450, 320, 3], 'size': [100, 40], 'notes': 'kept'}, "
                      "'dock': {'position': [590, 130], 'size': [20, 60]}, 'spawns': {'position': [16, 21]}")));
    CHECK(chapter["arena"]["lanes"]["road"] == nlohmann::json::parse("[[65, 70], [265, 70], [265, 170.5]]"));
}

TEST_CASE_METHOD(Workplace, "A group follows its map as objects come and go") {
    write("level.json", json_of("'prefabs': {'A': {}}, 'points': {'nest': {'position': [0, 0]}, 'mine': {}}, "
                                "'spawners': [{'prefab': 'A', 'count': 2, 'at': 'nest'}]"));
    const auto nests = [this](int count) {
        std::string objects;
        for (int i = 1; i <= count; ++i)
            objects += fmt::format("{}{{'type': 'nest', 'x': {}, 'y': 0, 'width': {}}}", i > 1 ? ", " : "", i,
                                   count > 2 ? 4 : 0);
        write("m.tmj", map_with(objects));
    };
    const auto points = [this] { return Json::parse(read("level.json"))["points"]; };
    nests(9);
    REQUIRE(call("import m.tmj level.json").status == 0);
    CHECK(points().size() == 10);
    nests(2);
    REQUIRE(call("import level.json").status == 0);
    CHECK(points() == object_of("'mine': {}, 'nest_1': {'position': [1, 0], 'group': 'nest'}, "
                                "'nest_2': {'position': [2, 0], 'group': 'nest'}"));
    REQUIRE(call("set level.json points.nest_2.notes steep").status == 0);
    nests(1);
    CHECK_CONTAINS(call("import level.json").err, "points.nest_2.notes [would-lose]");
    REQUIRE(call("import level.json --replace").status == 0);
    CHECK(points() == object_of("'mine': {}, 'nest': {'position': [1, 0]}"));
    CHECK(call("set level.json points.mine.group nest").status == 1);
    CHECK_CONTAINS(call("import m.tmj level.json --only nets").err, "did you mean \"nest\"");
}

TEST_CASE_METHOD(Workplace, "In an arena a map gives lanes, towers and the arena's size") {
    write("level.json", json_of("'arena': {'teams': {'blue': {}}, 'towers': [{'position': [1, 1], 'team': 'blue'}]}"));
    const auto map = [this](int x) {
        write("m.tmj",
              map_with(fmt::format(
                  "{{'name': 'gate', 'x': 4, 'y': 50}}, {{'name': 'far', 'x': 40, 'y': 50}}, "
                  "{{'name': 'road', 'x': -10, 'y': 50, 'polyline': [{{'x': 0, 'y': 0}}, {{'x': 300, 'y': 0}}]}}, "
                  "{{'type': 'Tower', 'x': {}, 'y': 60, 'properties': [{{'name': 'Range', 'value': 80}}, "
                  "{{'name': 'skin', 'value': 'oak'}}]}}",
                  x)));
    };
    map(100);
    write("t.csv", "wave,enemy,count\n1,Rat,3\n");
    REQUIRE(call("import m.tmj level.json --scale 2").status == 0);
    REQUIRE(call("import t.csv level.json").status == 0);
    map(120);
    REQUIRE(call("import level.json").status == 0);
    const Json chapter = Json::parse(read("level.json"));
    CHECK(
        chapter["arena"] ==
        object_of(
            "'teams': {'blue': {}}, 'size': [800, 400], 'lanes': {'road': [[0, 100], [580, 100]]}, "
            "'points': {'gate': {'lane': 'road'}}, 'towers': [{'position': [1, 1], 'team': 'blue'}, "
            "{'position': [240, 120], 'team': 'blue', 'range': 160, 'data': {'skin': 'oak'}, 'notes': 'From m.tmj'}]"));
    CHECK(chapter["waves"][0]["spawners"][0]["at"] == "gate");
    CHECK(ask("import level.json")["written"] == false);

    const auto invented = [this] { return ask("check level.json")["diagnostics"]; };
    CHECK(invented().size() == 2);
    CHECK(invented()[0]["code"] == "invented-stat");
    REQUIRE(call("set level.json prefabs.Rat.stats.hp 100").status == 0);
    CHECK(invented().size() == 1);
    write("enemies.csv", "name,speed\nRat,60\n");
    REQUIRE(call("import enemies.csv level.json --prefabs").status == 0);
    CHECK(invented().empty());

    REQUIRE(call("set level.json arena.towers.1.hp 5").status == 0);
    CHECK_CONTAINS(call("import level.json").err, "arena.towers[1] [would-lose]");
}

TEST_CASE_METHOD(Workplace, "Templates and tilesets give an object its name, shape and place") {
    write("camp.tj", json_of("'object': {'name': 'camp', 'ellipse': true, 'width': 10, 'height': 10}"));
    write("set.tsj", json_of("'objectalignment': 'topright', 'tiles': [{'id': 2, 'type': 'bat'}]"));
    write(
        "m.tmj",
        map_with(
            "{'template': 'camp.tj', 'x': 20, 'y': 30}, {'gid': 2147483655, 'x': 50, 'y': 0, 'width': 20, 'height': 8}",
            "'tilesets': [{'firstgid': 1}, {'firstgid': 5, 'source': 'set.tsj'}], "));
    REQUIRE(call("import m.tmj level.json --flip-y").status == 0);
    CHECK(Json::parse(read("level.json"))["points"] ==
          object_of("'camp': {'position': [25, 165], 'radius': 5}, 'bat': {'position': [40, 196]}"));
    std::filesystem::remove(path / "camp.tj");
    CHECK(ask("import level.json")["diagnostics"][0]["code"] == "unreadable");
}

TEST_CASE_METHOD(Workplace, "A map with several levels asks for one") {
    write("w.ldtk", json_of("'levels': [{'identifier': 'Fen'}, {'identifier': 'Crag', 'layerInstances': null, "
                            "'externalRelPath': 'c.ldtkl'}]"));
    write("c.ldtkl", json_of("'layerInstances': [{'__pxTotalOffsetX': 5, 'entityInstances': [{'__identifier': 'Nest', "
                             "'px': [10, 20], '__pivot': [0, 1], 'width': 8, 'height': 8}]}]"));
    CHECK(ask("import w.ldtk level.json")["try"] == "spawnwell import w.ldtk level.json --level '<CHOOSE>'");
    CHECK(call("import w.ldtk level.json --level Fen").status == 1);
    REQUIRE(call("import w.ldtk level.json --level Crag").status == 0);
    CHECK(Json::parse(read("level.json"))["points"] == object_of("'Nest': {'position': [19, 16]}"));
}

} // namespace spawnwell::test
