#include "cli/workplace.hpp"

#include "spawnwell/spawn/event_hash.hpp"
#include "support/generated.hpp"
#include "tools/exchange/exchange.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::test {

#ifdef SPAWNWELL_HAS_LIBCSV

namespace {

// The waves as compact JSON with ' for ", or else the first error as "code row:column".
std::string imported(const std::string& table, const std::string& keys = "", const exchange::Mapping& mapping = {}) {
    edit::Draft draft("level.json", json_of(keys));
    for (const Diagnostic& found : exchange::import_table(draft, "t.csv", table, mapping).diagnostics) {
        if (found.severity == Severity::error)
            return fmt::format("{} {}:{}", name_of(found.code), found.line, found.column);
    }
    std::string waves = edit::json_text(*draft.find({"waves"}));
    std::replace(waves.begin(), waves.end(), '"', '\'');
    return waves;
}

std::string hash_of_run(const Chapter& chapter) {
    EventHash hash;
    sim::play(chapter, std::chrono::seconds(30), {.most_spawns = 2000},
              [&hash](const Event& event, const Scheduler& from) { hash.add(event, from.table()); });
    return hash.text();
}

} // namespace

TEST_CASE("A table reads the same however it was saved") {
    const std::string table = GENERATE(as<std::string>(), "wave,prefab,count,every\n1,Rat,3,1.5\n1,Ogre,2..4,\n",
                                       "\xEF\xBB\xBFwave,prefab,count,every\r\n1,Rat,3,1.5\r\n,Ogre,\"[2, 4]\",",
                                       "sep=;\rMy waves, at last\r\r;Round;Enemy Type;Amount;Spawn_Interval (s);\r"
                                       ";01; Rat\u00a0;3,0;1,5;\r;;;;;\r;1,0;\"Ogre\";2 .. 4;;\r",
                                       "WAVE\tunit\tquantity\tinterval [s]\n1\tRat\t3\t1.50\n1\tOgre\t[2,4]\n");
    CHECK(imported(table) == "[{'spawners':[{'prefab':'Rat','count':3,'every':1.5},{'prefab':'Ogre','count':[2,4]}]}]");
}

TEST_CASE("Waves go by their numbers, or else by where their names first stand") {
    CHECK(imported("wave,prefab,wave.duration\n10,,2\n9,,1\n10,,2") == "[{'duration':1},{'duration':2}]");
    CHECK(imported("wave,prefab,wave.duration\nb,,2\n1,,1") == "[{'name':'b','duration':2},{'name':'1','duration':1}]");
    CHECK(imported("wave,big rat (n),Ogre,Who\n1,4,,me", "'prefabs': {'BigRat': {}}", {{"who", ""}}) ==
          "[{'spawners':[{'bag':{'BigRat':4}}]}]");
}

TEST_CASE("A table's fault is named by its cell") {
    const auto [table, fault] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {"wave,prefab,notes,count\r\n\r\n1,R\u00e4t,\"two\nlines\",-3", "bad-value 3:4"},
        {"wave,prefab,count\n1,Rat,\"1,000\"", "bad-value 2:3"},
        {"wave;prefab;count\n1;Rat;1..1,000", "bad-value 2:3"},
        {"wave,prefab,count,every\n1,Rat,1,\"1,5\"", "bad-value 2:4"},
        {"wave,prefab,count,every\n1,Rat,1,1,5", "unknown-key 2:5"},
        {"wave,prefab,count\n1,\"Rat,1\n2,Rat,1", "syntax 2:2"},
        {"wave,prefab,count\n1,#REF!,1", "bad-value 2:2"},
        {"wave,prefab,count,amount\n1,Rat,1,2", "duplicate-key 1:4"},
        {"wave,prefab,count\n,Rat,1", "missing-key 2:1"},
        {"wave,enemy,amount\n1,,8", "missing-key 2:2"},
        {"wave,enemy,every,amount\n1,Rat,1,", "missing-key 2:4"},
        {"wave,enemy,keep\n1,Rat,", "missing-key 2:3"},
        {"wave,Rat,Bat,every\n1,,,2", "missing-key 2:2"},
        {"wave,enemy\n1,Rat", "missing-key 2:2"},
        {"wave,prefab,count,wave.delay\n1,Rat,1,2\n1,Rat,1,3", "conflicting-keys 3:4"},
        {"wave,prefab,count,afterDead\n1,Rat,1,boss", "unknown-spawner 2:4"},
        {"prefab,count\nRat,1", "missing-key 1:1"},
        {"wave,prefab,count\n", "missing-key 1:1"},
    }));
    INFO(table);
    CHECK(imported(table, "'waves': [{'duration': 1}]") == fault);
}

TEST_CASE("A second spelling of a new name is pointed out") {
    const std::string second = GENERATE("R\u00c4T", "R\u00e4t.", "Ra\u0308t", "\uff32\u00e4\uff54", "B\u00e4t");
    edit::Draft draft("level.json", "{}");
    const auto done =
        exchange::import_table(draft, "t.csv", "wave,prefab,count,Stats.HP\n1,R\u00e4t,1,5\n2," + second + ",1");
    CHECK(done.diagnostics.size() == (second.front() == 'B' ? 0U : 1U));
    CHECK(draft.find({"prefabs", "R\u00e4t", "stats", "hp"}) != nullptr);
}

TEST_CASE("A table past the limit is refused") {
    std::string table = "wave\n";
    for (std::size_t row = 0; row <= exchange::most_rows; ++row)
        table += "1\n";
    CHECK(imported(table) == "over-limit 200002:1");
}

TEST_CASE("Any generated chapter keeps its hash through a table") {
    for_sound_chapters(Flavour::varied, [](const std::string& keys, const Chapter& chapter, std::uint64_t seed) {
        edit::Draft draft("level.json", json_of(keys));
        const std::string table = exchange::export_table(*draft.root(), seed % 2 == 0 ? ',' : '\t');
        INFO(table);
        draft.set({"waves"}, "[]");
        REQUIRE_FALSE(has_errors(exchange::import_table(draft, "t.csv", table).diagnostics));
        CHECK(hash_of_run(*draft.result()) == hash_of_run(chapter));
    });
}

TEST_CASE("Any name stays text in a table, and comes back as it was") {
    const std::string name =
        GENERATE(as<std::string>(), "=1+1", "-x", "'", "'=", "'Tis", "007", "March 1", "true", " a ", "a\nb", "\"q\"",
                 "[a]", "{b}", "#N/A", "a;b\tc", "1..2", "\uc2ac\ub77c\uc784");
    const std::string json = edit::json_string(name);
    edit::Draft draft("level.json", detail::join(R"({"prefabs": {)", json, R"(: {}}, "points": {)", json,
                                                 R"(: {}}, "waves": [{"name":)", json, R"(, "spawners": [{"prefab":)",
                                                 json, R"(, "count": 1, "every": 1.125, "at":)", json,
                                                 R"(, "stats": {)", json, ": -2}}]}]}"));
    const std::string table = exchange::export_table(*draft.root());
    INFO(table);
    CHECK(table.find(",\"=") == std::string::npos);
    CHECK_CONTAINS(table, ",1.1250,");
    const auto before = nlohmann::json::parse(draft.text());
    REQUIRE_FALSE(has_errors(exchange::import_table(draft, "t.csv", table).diagnostics));
    CHECK(nlohmann::json::parse(draft.text()) == before);
}

TEST_CASE_METHOD(Workplace, "import changes the waves, adds what they lack, and leaves every other byte") {
    write("shared.json", json_of("'prefabs': {'Rat': {}}"));
    const std::string head = "// Mine\r\n{\r\n\t\"include\": \"shared.json\", /* kept */\r\n\t\"waves\": ";
    write("level.json", head + "[{\"duration\": 1}]\r\n}");
    write("t.csv", "wave,prefab,count,at,stats.hp\n1,Rat,1,gate,40\n1,Raat,2,,\n");
    CHECK_CONTAINS(call("import t.csv level.json").err, "\"Raat\" is added as new; did you mean \"Rat\"?");
    const std::string first = read("level.json");
    CHECK(first.starts_with(head + "[\r\n\t\t{ \"spawners\": [\r\n"));
    CHECK_CONTAINS(first, "\t\"prefabs\": {\r\n\t\t\"Rat\": { \"stats\": { \"hp\": 40 } },\r\n\t\t\"Raat\": {}\r\n\t}");
    CHECK(call("check level.json --strict").status == 0);
    CHECK(ask("import t.csv level.json")["written"] == false);
    write("t.csv", "wave,prefab,count\n1,Rat,lots\n");
    CHECK(call("import t.csv level.json").status == 1);
    CHECK(call("import t.csv level.json --column a=nothing").status == 2);
    CHECK(call("import level.json t.csv").status == 2);
    CHECK(call("export level.json level.json").status == 2);
    CHECK(read("level.json") == first);
}

TEST_CASE_METHOD(Workplace, "A table that LibreOffice Calc has saved gives the run of the chapter that it came from") {
    const std::string folder = (root / "tests/cli/exchange/").string();
    const std::string table = GENERATE("calc-english.csv", "calc-german.csv");
    write("level.json", read_file(folder + "waves.json"));
    const auto hash = ask("run level.json")["hash"];
    REQUIRE(call("set level.json waves '[{\"duration\": 1}]'").status == 0);
    REQUIRE(call("import '" + folder + table + "' level.json").status == 0);
    CHECK(ask("run level.json")["hash"] == hash);
}

#endif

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
                      "'dock': {'position': [590, 130], 'size': [20, 60]}")));
    CHECK(chapter["arena"]["lanes"]["road"] == nlohmann::json::parse("[[65, 70], [265, 70], [265, 170.5]]"));
}

TEST_CASE_METHOD(Workplace, "A table or a map in a chapter's place is to be imported") {
    write("waves.csv", "wave,prefab\n1,Rat\n");
    write("map.tmj", read_file(root / "tests/cli/exchange/marsh.tmj"));
    write("level.json", json_of("'include': 'map.tmj'"));
    CHECK_CONTAINS(call("check waves.csv").out, "spawnwell import TABLE.csv");
    CHECK_CONTAINS(call("check level.json").out, "spawnwell import MAP.tmj");
}

} // namespace spawnwell::test
