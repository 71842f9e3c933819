#include "cli/workplace.hpp"

namespace spawnwell::test {

TEST_CASE_METHOD(Workplace, "new writes a chapter with no warning that plays to its end, and overwrites nothing") {
    CHECK(call("new 'levels/숲'").status == 0);
    CHECK(call("check levels --strict").status == 0);
    const auto chapter = ask("run levels")["chapters"][0];
    CHECK(std::pair(chapter["name"], chapter["outcome"]) ==
          std::pair<nlohmann::json, nlohmann::json>("숲", "finished"));
    write("mine.json", "precious");
    CHECK(call("new mine.json").status == 2);
    CHECK(read("mine.json") == "precious");
}

TEST_CASE_METHOD(Workplace, "set changes one value, or refuses and changes nothing") {
    const auto level = [](const std::string& keys) {
        return json_of("'include': 'shared.json', /* c */ 'spawners': [{ 'name': 'camp', 'prefab': 'A', " + keys +
                       " }]");
    };
    write("shared.json", json_of("'prefabs': {'A': {'stats': {'hp': 1}}}"));
    write("level.json", level("'Keep': 10"));
    CHECK(call("set level.json spawners.camp.keep 12").out == "spawners[0].keep: 10 -> 12\n");
    CHECK(call("set level.json 'spawners[0].respawn' '[1, 2]'").status == 0);
    CHECK(read("level.json") == level("'Keep': 12, 'respawn': [1, 2]"));
    CHECK(call("set level.json spawners.0.respawn null").status == 0);

    const Finished refused = call("set level.json spawners.0.prefab B");
    CHECK(refused.status == 1);
    CHECK_CONTAINS(refused.err, "unknown-prefab");
    CHECK(ask("set level.json spawners.0.keep -1")["diagnostics"][0]["code"] == "bad-value");
    CHECK_CONTAINS(call("set level.json spawners.0.kep 1").err, "\"keep\"");
    CHECK(call("set level.json spawners.7.keep 1").status == 2);
    CHECK_CONTAINS(call("set level.json prefabs.A.stats.hp null").err, "shared.json");
    CHECK(read("level.json") == level("'Keep': 12"));

    CHECK(call("set level.json prefabs.A.stats.hp 5").status == 0);
    CHECK_CONTAINS(read("level.json"), R"("prefabs": { "A": { "stats": { "hp": 5 } } })");
    CHECK(read("shared.json") == json_of("'prefabs': {'A': {'stats': {'hp': 1}}}"));
}

} // namespace spawnwell::test
