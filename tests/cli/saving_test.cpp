// What goes wrong while a file is saved: there is a clear message, and the old file is whole.

#include "cli/workplace.hpp"

namespace spawnwell::test {

namespace {

struct Saving : Workplace {
    [[nodiscard]] std::string listing() const { return run("ls -A").out; }

    std::string level =
        json_of("'prefabs': {'A': {'lifetime': 1}}, 'spawners': [{'prefab': 'A', 'count': 3}], 'notes': '" +
                std::string(5000, 'n') + "'");
    std::string file = write("level.json", level);
};

} // namespace

TEST_CASE_METHOD(Saving, "A disk that fills up during a save") {
    const std::string command =
        GENERATE(as<std::string>{}, "set level.json poolSize 4", "size level.json --write --json");
    const Finished done = run("ulimit -f 4; spawnwell " + command);
    CHECK(done.status == 1);
    CHECK_CONTAINS(done.err, "cannot write \"level.json\": File too large");
    CHECK(read("level.json") == level);
    CHECK(listing() == "level.json\n");
    CHECK_CONTAINS(call("run level.json --csv /dev/full").err, "No space left on device");
}

TEST_CASE_METHOD(Saving, "A read-only folder, or a read-only file") {
    // Root may write anywhere until it gives that right up.
    const std::string as_user =
        run("id -u").out == "0\n" ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " : "";
    const std::string locked = GENERATE(as<std::string>{}, ".", "level.json");
    const Finished done = run("chmod a-w " + locked + "; " + as_user +
                              "spawnwell set level.json poolSize 4; status=$?; chmod u+w .; exit $status");
    CHECK(done.status == 1);
    CHECK_CONTAINS(done.err, "cannot write \"level.json\": Permission denied");
    CHECK(read("level.json") == level);
}

TEST_CASE_METHOD(Saving, "A closed pipe") {
    write("long.json", json_of("'prefabs': {'A': {}}, 'waves': [{'repeat': 20000, 'duration': 0.1, 'spawners': "
                               "[{'prefab': 'A', 'count': 1}]}]"));
    const Finished done = run("{ spawnwell run long.json --json; echo $? >status; } | true");
    CHECK(read("status") == "1\n");
    CHECK_CONTAINS(done.err, "Broken pipe");
}

TEST_CASE_METHOD(Saving, "Ctrl-C and kill -9 in the middle of a file") {
    const std::string signal = GENERATE(as<std::string>{}, "INT", "KILL");
    write("level.json", json_of("'prefabs': {'A': {'lifetime': 0.001}}, 'spawners': [{'prefab': 'A', 'count': "
                                "'endless', 'every': 0.00001}]"));
    write("events", "old");
    const Finished done = run("env --default-signal=INT spawnwell run level.json --events events &\n"
                              "while kill -0 $! && [ -z \"$(find . -name '*.part' -size +0)\" ]; do sleep 0.01; done\n"
                              "kill -" +
                              signal + " $!; wait $!");
    CHECK(done.status == (signal == "INT" ? 130 : 137));
    CHECK(read("events") == "old");
    if (signal == "INT") {
        CHECK_CONTAINS(done.err, "interrupted; the file that was being written is as it was");
        CHECK_CONTAINS(done.out, "Seed 1, hash");
        CHECK(listing() == "events\nlevel.json\n");
    }
}

TEST_CASE_METHOD(Saving, "A save keeps the file's permissions, and goes through a link") {
    CHECK(run("chmod 640 level.json; ln -s level.json link.json; spawnwell set link.json poolSize 4").status == 0);
    CHECK(run("stat -c %a level.json; readlink link.json").out == "640\nlevel.json\n");
    CHECK_CONTAINS(read("level.json"), "\"poolSize\": 4");
}

TEST_CASE_METHOD(Saving, "Events that go to standard output are appended to its file") {
    write("log", "earlier\n");
    CHECK(call("run level.json --events /dev/stdout >> log").status == 0);
    CHECK(read("log").starts_with("earlier\n{"));
    CHECK_CONTAINS(read("log"), "Seed 1");
}

TEST_CASE_METHOD(Saving, "Edits that are made at once all arrive") {
    CHECK(run("for i in $(seq 16); do spawnwell set level.json prefabs.A.stats.s$i $i & done; wait").err.empty());
    CHECK(nlohmann::json::parse(read("level.json"))["prefabs"]["A"]["stats"].size() == 16);
    CHECK(listing() == "level.json\n");
}

} // namespace spawnwell::test
