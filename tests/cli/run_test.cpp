#include "cli/workplace.hpp"

namespace spawnwell::test {

namespace {

using nlohmann::json;

struct Folder : Workplace {
    Folder() {
        write("level.json", json_of("'prefabs': {'\\'슬라임': {'stats': {'hp': 0.1}, 'lifetime': 2}}, 'poolSize': 1,"
                                    "'variables': {'players': {'default': 1, 'min': 1, 'max': 4}}, 'waves': [{'name': "
                                    "'w', 'repeat': 2, 'afterSignal': 'go',"
                                    "'spawners': [{'name': 's', 'prefab': '\\'슬라임', 'count': {'start': 2, 'add': 1, "
                                    "'perVariable': 'players'}}]}]"));
    }
};

} // namespace

TEST_CASE_METHOD(Folder, "run prints a table, and says which signals it assumed") {
    const Finished done = call("run level.json");
    CHECK(done.status == 0);
    CHECK_CONTAINS(done.out, "level: finished after 4.00 s. 4 spawned, at most 2 alive.");
    CHECK_CONTAINS(done.out, "\"go\" counted as always raised");
    CHECK_CONTAINS(done.out, "  Pool          Size  Peak  Grown  Spawned  Skipped  Recycled\n"
                             "  \"슬라임_Pool     1     2      1        4        0         0\n");
}

TEST_CASE_METHOD(Folder, "run --json and --events give the format's fields") {
    const json out =
        json::parse(call("run level.json --json --seed 7 --set players=2 --seconds 3 --events e.jsonl").out);
    CHECK(out["seed"] == 7);
    CHECK(out["chapters"] ==
          json::parse(
              R"([{"name": "level", "outcome": "running", "seconds": 3, "spawned": 6, "peakAlive": 3, "escaped": 0,
        "waves": [{"wave": 1, "name": "w", "start": 0, "end": 2, "spawned": 3, "escaped": 0, "endedBy": "goal"},
                  {"wave": 2, "name": "w", "start": 2, "end": null, "spawned": 3, "escaped": 0}],
        "pools": {"\"슬라임": {"size": 1, "grown": 2, "peak": 3, "spawned": 6, "skipped": 0, "recycled": 0}}}])"));
    std::vector<json> events;
    std::istringstream lines(read_file(*this / "e.jsonl"));
    for (std::string line; std::getline(lines, line);)
        events.push_back(json::parse(line));
    CHECK(events.at(1) ==
          json::parse(
              R"({"time": 0, "event": "spawn", "id": 1, "prefab": "\"슬라임", "wave": 1, "spawner": "s", "parent": null,
        "position": [0, 0, 0], "stats": {"hp": 0.1}, "point": null, "chapter": 1})"));
    CHECK(
        events.at(4) ==
        json::parse(R"({"time": 2, "event": "leave", "id": 1, "prefab": "\"슬라임", "reason": "died", "chapter": 1})"));
}

TEST_CASE_METHOD(Folder, "run says what a stuck chapter waits for") {
    const Finished done = call("run level.json --signal go@1");
    CHECK(done.status == 1);
    CHECK_CONTAINS(done.out, "stuck since 3.00 s");
    CHECK_CONTAINS(done.out, "wave 2 waits for the signal \"go\"");
}

TEST_CASE_METHOD(Folder, "A mistake gives its file, line and column, and exit status 1") {
    write("bad.json", json_of("'prefabs': {'A': {}},\n'spawners': [{'prefab': 'A', 'count': 1, 'afterDead': 'boss'}]"));
    const std::string command = GENERATE("run", "check", "demo");
    const Finished done = call(command + " bad.json");
    CHECK(done.status == 1);
    CHECK_CONTAINS(done.out + done.err, "bad.json:2:55: error: there is no spawner named \"boss\"");
    CHECK((done.out + done.err).find('\x1b') == std::string::npos);
    if (command != "demo")
        CHECK(json::parse(call(command + " bad.json --json").out)["diagnostics"][0]["code"] == "unknown-spawner");
}

TEST_CASE_METHOD(Folder, "check fails on a warning only with --strict") {
    write("warn.json", json_of("'prefabs': {'A': {}}, 'spawners': [{'prefab': 'A', 'keep': 99}]"));
    CHECK_CONTAINS(call("check .").out, "2 chapters checked: 0 errors, 1 warning.");
    CHECK(call("check level.json warn.json").status == 0);
    CHECK(call("check level.json warn.json --strict").status == 1);
}

TEST_CASE_METHOD(Folder, "A wrong call gives exit status 2 and names the cause") {
    const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
        {"", "name a command"},
        {"run", "PATH"},
        {"run level.json --sed 1", "--sed"},
        {"run level.json --seed -1", "whole number"},
        {"run level.json --seconds 1,5", "seconds from 0"},
        {"run level.json --seconds nan", "seconds from 0"},
        {"run level.json --lifetime 0", "above 0"},
        {"run level.json --signal go", "gate@12.5"},
        {"run level.json --signal Go@1", "did you mean \"go\""},
        {"run level.json --set player=1", "did you mean \"players\""},
        {"run level.json --set players=5", "from 1 to 4"},
        {"run level.json --events ./level.json", "would overwrite"},
    }));
    const Finished done = call(arguments);
    CHECK(done.status == 2);
    CHECK_CONTAINS(done.err, cause);
    CHECK(json::parse(call(arguments + " --json").out).contains("error"));
}

TEST_CASE_METHOD(Folder, "An output that cannot be written is an error, and the old file stays whole") {
    CHECK_CONTAINS(call("run level.json --events nowhere/e.jsonl").err, "cannot write \"nowhere/e.jsonl\"");
    write("e.jsonl", "old");
    const Finished done =
        shell("cd '" + path.string() +
              "'; trap '' XFSZ; ulimit -f 1; spawnwell run level.json --set players=4 --events e.jsonl >/dev/null");
    CHECK(done.status == 1);
    CHECK(read_file(*this / "e.jsonl") == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(path), {}) == 2);
}

TEST_CASE_METHOD(Folder, "--help has examples, and --version a number") {
    CHECK_CONTAINS(call("--help").out, "\n  spawnwell run data/chapters                    play a folder");
    CHECK_CONTAINS(call("run --help").out, "--seconds");
    CHECK(call("--version").out.starts_with("spawnwell 0."));
}

TEST_CASE_METHOD(Folder, "With no display, the demo plays the built-in chapters in the terminal and says why") {
    const std::string display = GENERATE("unset DISPLAY", "export DISPLAY=not-a-display");
    const Finished done = shell("cd /; " + display + "; spawnwell demo");
    CHECK(done.status == 0);
    CHECK_CONTAINS(done.err, "No window: ");
    CHECK_CONTAINS(done.out, "Chapter 3: finished");
}

} // namespace spawnwell::test
