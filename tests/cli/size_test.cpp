#include "cli/workplace.hpp"

#include "tools/edit/schema.hpp"

namespace spawnwell::test {

namespace {

const std::string two_waves = "'waves': [{'spawners': [{'prefab': 'A', 'count': 3}, {'prefab': 'B', 'count': 2}]}, "
                              "{'spawners': [{'prefab': 'A', 'count': 12}]}]";

std::string in_utf16(std::string_view ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii)
        bytes.append({letter, '\0'});
    return bytes;
}

} // namespace

TEST_CASE_METHOD(Workplace, "size leads with the peak, and says what a suggestion gains") {
    write("level.json", json_of("'prefabs': {'A': {}, 'B': {}}, 'poolSize': 10, " + two_waves));
    const auto pools = ask("size level.json --object-size 100")["chapters"][0]["pools"];
    CHECK(std::tuple(pools["A"]["peak"], pools["A"]["bound"], pools["A"]["suggested"]) == std::tuple(12, 12, 12));
    CHECK(std::tuple(pools["A"]["peakWave"], pools["A"]["growthAvoided"], pools["B"]["bytesSaved"]) ==
          std::tuple(2, 2, 800));
    const Finished done = call("size level.json");
    CHECK(done.status == 0);
    CHECK(done.out.find("Peak") < done.out.find("Bound"));
    CHECK_CONTAINS(done.out, "\u2588");
    CHECK(done.err.empty());
}

TEST_CASE_METHOD(Workplace, "size --from goes by real play, beyond the bound and for what only the game spawns") {
    write("level.json",
          json_of("'name': 'L', 'prefabs': {'A': {}, 'B': {}, 'Trap': {}}, 'poolSize': 10, " + two_waves));
    write("one.jsonl", in_utf16(json_of("'chapter': 'L', 'pools': {'A': {'peak': 20}, 'Shot': {'peak': 3}}") +
                                "\r\n\r\n" + json_of("'chapter': 'Other', 'pools': {'B': {'peak': 99}}")));
    write("two.jsonl", json_of("'chapter': 'L', 'pools': {'A': {'peak': 4}, 'Trap': {'peak': 8}}") + "\n");
    write("none.jsonl", "");
    const std::string command = "size --from one.jsonl --from two.jsonl --from none.jsonl level.json --runs 2";
    CHECK_CONTAINS(call(command).out, "\"Shot\", which is no prefab of this chapter, peaked at 3");
    CHECK_CONTAINS(call(command).err, "1 play of \"Other\", which is not sized here");
    const auto chapter = ask(command + " --write")["chapters"][0];
    CHECK(chapter["covered"]["plays"] == 2);
    const auto& pools = chapter["pools"];
    CHECK(std::tuple(pools["A"]["peak"], pools["A"]["worstPeak"], pools["A"]["bound"]) == std::tuple(12, 20, 12));
    const auto sizes = ask("run level.json")["chapters"][0]["pools"];
    CHECK(std::tuple(sizes["A"]["size"], sizes["B"]["size"], sizes["Trap"]["size"]) == std::tuple(25, 2, 10));
    CHECK_CONTAINS(call("size level.json --from none.jsonl").err, "No line of --from is a play of \"L\"");
}

TEST_CASE_METHOD(Workplace, "size --write keeps the room that an earlier --from has shown to be needed") {
    // The bound is above the real peak, or below it.
    const std::string count = GENERATE("40", "3");
    write("level.json",
          json_of("'prefabs': {'A': {'lifetime': 2.5}}, 'spawners': [{'prefab': 'A', 'every': 1, 'count': " + count +
                  "}]"));
    const auto size_after = [this](const std::string& command) {
        REQUIRE(call(command + " --write --runs 2").status == 0);
        return ask("run level.json")["chapters"][0]["pools"]["A"]["size"].get<int>();
    };
    write("busy.jsonl", json_of("'chapter': 'level', 'pools': {'A': {'peak': 19}}"));
    write("calm.jsonl", json_of("'chapter': 'level', 'pools': {'A': {'peak': 2}}"));
    REQUIRE(call("size level.json --from busy.jsonl").status == 0);
    CHECK(size_after("size level.json") <= 4);
    CHECK(size_after("size level.json --from busy.jsonl") == 24);
    CHECK(size_after("size level.json") == 24);
    CHECK(size_after("size . --from calm.jsonl") == 24);
    REQUIRE(call("set level.json name Renamed").status == 0);
    CHECK(size_after("size level.json") == 24);
    CHECK_CONTAINS(call("size level.json").out, "the peaks in \"level.peaks.jsonl\"");

    write("level.peaks.jsonl", "{");
    CHECK_CONTAINS(call("size level.json --write").err, "\"level.peaks.jsonl\", line 1: ");
    REQUIRE(run("rm level.peaks.jsonl").status == 0);
    CHECK(size_after("size level.json") <= 4);
}

TEST_CASE_METHOD(Workplace, "size --from names the line that is no play") {
    write("level.json", json_of("'prefabs': {'A': {}, 'B': {}}, " + two_waves));
    const std::string line =
        GENERATE(R"({"chapter": "L", "pools": {"A": {"pe)", "[1]", R"({"pools": {}})",
                 R"({"chapter": "L", "pools": {"A": {"peak": 1e99}}})", R"({"chapter": "L", "pools": {"A": 3}})");
    write("plays.jsonl", json_of("'chapter': 'L', 'pools': {}") + "\n" + line);
    const Finished done = call("size level.json --from plays.jsonl");
    CHECK(done.status == 2);
    CHECK_CONTAINS(done.err, "\"plays.jsonl\", line 2: ");
}

TEST_CASE_METHOD(Workplace, "size --write changes only the numbers, in any encoding, and never an include") {
    const std::string shared =
        json_of("'prefabs': {'A': {}, 'B': {}}, 'pools': {'B': {'size': 9, 'whenEmpty': 'wait'}}");
    const auto level = [](const std::string& pools) {
        return json_of("\r\n\t// mine\r\n\t'include': 'shared.json',\r\n\t'Pools': { " + pools +
                       " }, /* A: 5 */\r\n\t" + two_waves + ",\r\n");
    };
    const auto encode = GENERATE(
        +[](std::string_view text) { return std::string(text); }, &in_utf16);
    write("shared.json", shared);
    write("level.json", encode(level("'A': 5")));
    CHECK(ask("size level.json --write --resize-capped")["chapters"][0]["written"] == true);
    CHECK(read("level.json") == encode(level("'A': 12, 'B': { 'size': 2 }")));
    CHECK(read("shared.json") == shared);
    CHECK_CONTAINS(call("size level.json --write").out, "has the suggested sizes already");
}

TEST_CASE_METHOD(Workplace, "size --write leaves a chapter alone that another one includes") {
    const std::string base = json_of("'prefabs': {'A': {}, 'B': {}}, " + two_waves);
    write("base.json", base);
    write("hard.json", json_of("'include': 'base.json', 'maxAlive': 5"));
    CHECK_CONTAINS(call("size . --write").out, "another chapter includes it");
    CHECK(read("base.json") == base);
    CHECK(ask("run hard.json")["chapters"][0]["pools"]["A"]["size"] == 5);
}

TEST_CASE_METHOD(Workplace, "run --csv has a row for each change, and names stay text") {
    write("level.json", json_of("'name': '=1+1', 'prefabs': {'@a,\\'b': {'lifetime': 2}}, 'spawners': [{'prefab': "
                                "'@a,\\'b', 'count': 2, 'every': 1}]"));
    CHECK(call("run level.json --csv use.csv").status == 0);
    CHECK(read("use.csv") == "chapter,seconds,wave,alive,\"'@a,\"\"b_Pool\"\r\n"
                             "\"'=1+1\",0.000000,0,1,1\r\n\"'=1+1\",1.000000,0,2,2\r\n"
                             "\"'=1+1\",2.000000,0,1,1\r\n\"'=1+1\",3.000000,0,0,0\r\n");
}

TEST_CASE_METHOD(Workplace, "The shipped schema is the one that the reader's table gives") {
    CHECK((call("schema").out == read_file(root / "data/chapter.schema.json")));
}

TEST_CASE_METHOD(Workplace, "Every shipped file, and a new chapter, leads a text editor to the schema") {
    namespace fs = std::filesystem;
    const auto link_in = [](const fs::path& file) {
        return nlohmann::json::parse(read_file(file), nullptr, true, true).at("$schema").get<std::string>();
    };
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / "data")) {
        if (entry.is_regular_file() && entry.path().filename() != "chapter.schema.json")
            CHECK(fs::equivalent(entry.path().parent_path() / link_in(entry), root / "data/chapter.schema.json"));
    }
    CHECK(call("new level.json").status == 0);
    CHECK(link_in(path / "level.json") == edit::schema_link(path / "level.json", root / "data/chapter.schema.json"));
    CHECK(edit::schema_link("/game/a.json", "/my tools/#1/share/s.json") == "file:///my%20tools/%231/share/s.json");
    CHECK(edit::schema_link("/checkout/data/chapters/a.json", "/checkout/data/s.json") == "../s.json");
}

TEST_CASE_METHOD(Workplace, "size --write holds at every setting, and leaves a rule of the game alone") {
    write("level.json",
          json_of("'variables': {'players': {'default': 1, 'min': 1, 'max': 8}}, 'prefabs': {'A': {}, 'Boss': {}}, "
                  "'pools': {'A': 80, 'Boss': {'size': 1, 'max': 1}}, 'spawners': [{'prefab': 'Boss', 'count': 4}, "
                  "{'prefab': 'A', 'count': {'start': 0, 'add': 10, 'perVariable': 'players'}}]"));
    const auto pools = ask("size level.json --write")["chapters"][0]["pools"];
    CHECK(pools["A"]["peak"] < pools["A"]["worstPeak"]);
    CHECK(std::pair(pools["Boss"]["capped"], pools["Boss"]["suggested"]) ==
          std::pair<nlohmann::json, nlohmann::json>(true, 1));
    CHECK(ask("run level.json --set players=8")["chapters"][0]["pools"]["A"]["grown"] == 0);
    CHECK(ask("size level.json --resize-capped")["chapters"][0]["pools"]["Boss"]["suggested"] == 4);
}

TEST_CASE_METHOD(Workplace, "size plays a long chapter to its end, and shrinks nothing for a run that was cut off") {
    write("level.json", json_of("'prefabs': {'A': {}}, 'poolSize': 40, 'waves': [{'duration': 5000, 'spawners': "
                                "[{'prefab': 'A', 'count': 2}]}, {'spawners': [{'prefab': 'A', 'count': 50}]}]"));
    const auto whole = ask("size level.json")["chapters"][0];
    CHECK(std::tuple(whole["pools"]["A"]["peak"], whole["covered"]["waves"], whole["covered"]["cutOff"]) ==
          std::tuple(50, 2, false));
    CHECK(ask("size level.json --seconds 60")["chapters"][0]["pools"]["A"]["suggested"] == 40);
}

TEST_CASE_METHOD(Workplace,
                 "A name that a spreadsheet would read as a date or a truth stays text, and no other is marked") {
    const auto [name, cell] = GENERATE(table<std::string, std::string>({{"March 1", "'March 1"},
                                                                        {"Sept2", "'Sept2"},
                                                                        {"Mai 5", "'Mai 5"},
                                                                        {"TRUE", "'TRUE"},
                                                                        {"Marsh 1", "Marsh 1"},
                                                                        {"March", "March"}}));
    write("level.json",
          json_of("'name': '" + name + "', 'prefabs': {'A': {}}, 'spawners': [{'prefab': 'A', 'count': 1}]"));
    CHECK(call("run level.json --csv use.csv").status == 0);
    CHECK_CONTAINS(read("use.csv"), "\n\"" + cell + "\",0");
}

} // namespace spawnwell::test
