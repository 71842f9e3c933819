#include "cli/workplace.hpp"

namespace spawnwell::test {

namespace {

const std::string one_rat = "'prefabs': {'Rat': {}}, 'spawners': [{'prefab': 'Rat', 'count': 1}]";

} // namespace

TEST_CASE_METHOD(Workplace, "Other programs' JSON in a folder blocks nothing, not even our own reports") {
    write("level.json", json_of(one_rat));
    write("package.json", json_of("'name': 'game', 'version': '1.2.0'"));
    write("tsconfig.json", json_of("'include': ['src/**/*']"));
    for (int round = 0; round < 2; ++round)
        CHECK(run("spawnwell run . --json --events log.json > report.json").status == 0);
    CHECK(call("check . --strict").status == 0);
    const auto found = ask("check .")["diagnostics"];
    CHECK(found.size() == 4);
    for (const auto& diagnostic : found)
        CHECK(diagnostic["code"] == "not-a-chapter");
}

TEST_CASE_METHOD(Workplace, "An include that its folder plays too is warned of, unless it has a name") {
    write("hard.json", json_of("'include': 'base.json'"));
    write("base.json", json_of(one_rat));
    CHECK(ask("check .")["diagnostics"].at(0)["code"] == "shared-chapter");
    write("base.json", json_of("'name': 'Easy', " + one_rat));
    CHECK(ask("check .")["diagnostics"].empty());
}

} // namespace spawnwell::test
