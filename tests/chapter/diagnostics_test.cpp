#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include "spawnwell/detail/text.hpp"

namespace spawnwell::test {

namespace {

// In `text`, a ^ stands before the place at fault. The chapter must get just this one diagnostic.
void expect(std::string text, std::string_view code, std::string_view words) {
    const std::size_t mark = text.find('^');
    REQUIRE(mark != std::string::npos);
    text.erase(mark, 1);
    const LoadResult result = parse_chapter(text);
    std::string all;
    for (const Diagnostic& diagnostic : result.diagnostics)
        all += to_string(diagnostic);
    INFO(text << "\n" << all);
    CHECK(result.diagnostics.size() == 1);
    if (result.diagnostics.empty())
        return;
    const Diagnostic& found = result.diagnostics.front();
    CHECK(name_of(found.code) == code);
    CHECK(found.column == mark + 1);
    CHECK((found.message + " " + found.fix).find(words) != std::string::npos);
    CHECK(bool{result} == (found.severity == Severity::warning));
}

std::string with_prefabs(std::string_view keys) {
    return json_of(detail::join("'prefabs': {'A': {'stats': {'hp': 1}}, 'B': {}}, ", keys));
}

std::string with_spawner(std::string_view keys) {
    return with_prefabs(detail::join("'spawners': [{'prefab': 'A', ", keys, "}]"));
}

void expect_sound(const std::string& text) {
    INFO(text);
    for (const Diagnostic& diagnostic : parse_chapter(text).diagnostics)
        FAIL_CHECK(to_string(diagnostic));
    CHECK(parse_chapter(text));
}

} // namespace

TEST_CASE("A file that is not JSON gets a message that names the cause") {
    expect("^", "syntax", "empty");
    expect(R"({"a": 1 ^"b": 2})", "syntax", "comma is missing");
    expect(R"({"poolSize": 1^,5})", "syntax", "1.5");
    expect("{^\u201Cname\u201D: 1}", "syntax", "curly");
    expect("{^'name': 1}", "syntax", "double quotes");
    expect("^```json {}", "syntax", "Markdown");
    expect("{^name: 1}", "syntax", "needs double quotes");
    expect(R"({"duration": ^5s})", "syntax", "no unit");
    expect(R"({"a": ^True})", "syntax", "small letters");
    expect(R"({"a" ^1})", "syntax", "colon");
    expect(R"({"a": ^})", "syntax", "value is missing");
    expect(R"({"a": [1, 2^})", "syntax", "still open");
    expect(R"({"a": ^[1, 2)", "syntax", "ends before");
    expect(R"({"a": 1}^})", "syntax", "after the end");
    expect(R"({"a": "c:^\users"})", "syntax", "backslash");
    expect(R"({"a": 1,^, "b": 2})", "syntax", "comma too many");
    expect("{^/* open", "syntax", "never closed");
    expect("{\"name\": \"caf^\xE9\"}", "unreadable", "legacy encoding");
    expect(std::string("{}^\0{}", 6), "unreadable", "NUL");
    expect(R"({"duration": ^1e999})", "over-limit", "too large");
    expect("{\"data\": " + std::string(63, '[') + "^[" + std::string(64, ']') + "}", "over-limit", "64 deep");
    expect("^[]", "bad-value", "must be an object");
    expect_sound("{\"data\": " + std::string(63, '[') + std::string(63, ']') + "}");
}

TEST_CASE("Keys are checked") {
    expect(json_of("'version': ^2, 'novelty': 1"), "newer-version", "Update");
    expect(with_spawner("'count': 1, ^'evrey': 1"), "unknown-key", "did you mean \"every\"");
    expect(with_spawner("'count': 1, ^'Count': 1"), "duplicate-key", "line 1");
    expect(json_of("'prefabs': {'A': {}, ^'A': {}}"), "duplicate-key", "twice");
    expect(with_prefabs("'spawners': [^{'prefab': 'A'}]"), "missing-key", "\"count\" or \"keep\"");
    expect(with_prefabs("'spawners': [^{'count': 1}]"), "missing-key", "\"squad\"");
    expect(with_spawner("'keep': 1, ^'batch': 2"), "conflicting-keys", "cannot go with \"keep\"");
    expect(with_spawner("'count': 1, ^'respawn': 2"), "conflicting-keys", "without \"keep\"");
    expect(with_spawner("'keep': 1, 'count': 2, ^'countAll': true"), "conflicting-keys", "endless");
    expect(with_spawner("'keep': 1, ^'ignoreCap': true"), "conflicting-keys", "endless");
    expect(with_spawner("'count': 1, ^'firstTurn': 2"), "conflicting-keys", "in a wave");
    expect(with_prefabs("'pools': {'A': {'whenEmpty': 'skip', ^'max': 30}}"), "conflicting-keys", "does not grow");
}

TEST_CASE("Values are checked, for every result that they can give") {
    expect(with_spawner("'count': 1, 'delay': ^'2 s'"), "bad-value", "no unit");
    expect(with_spawner("'count': ^'lots'"), "bad-value", "\"endless\"");
    expect(with_spawner("'count': ^[3, 1]"), "bad-value", "[1, 3]");
    expect(with_spawner("'count': 2, 'batch': ^0.9"), "bad-value", "1 or more");
    expect(with_spawner("'count': ^{'start': 5, 'add': -1, 'limit': -1}"), "bad-value", "can be -1");
    expect(with_spawner("'count': ^{'start': 5, 'add': -1}"), "missing-key", "limit");
    expect(with_spawner("'count': ^{'start': 5, 'add': 1, 'limit': 2}"), "bad-value", "rises from 5");
    expect(with_spawner("'count': ^{'start': 0, 'times': 2, 'limit': 9}"), "bad-value", "above 0");
    expect(with_spawner("'count': ^{'cycle': []}"), "bad-value", "empty");
    expect(with_spawner("'count': ^{'steps': [[1, 1]]}"), "bad-value", "begin at 0");
    expect(with_spawner("'count': ^{'steps': [[0, 1], [4, 1], [4, 2]]}"), "bad-value", "do not rise");
    expect(with_spawner("'count': ^10000001"), "over-limit", "10000000");
    expect(with_spawner("'count': 1, 'delay': ^[0, 1000001]"), "over-limit", "1000000 seconds");
    expect(with_spawner("'count': ^5000000, 'scale': {'count': 3}"), "over-limit", "15000000");
    expect(json_of("'prefabs': {'A': {'lifetime': ^0.0000004}}"), "bad-value", "above 0");
    expect(with_prefabs("'pools': {'A': 6000000, 'B': ^6000000}"), "over-limit", "together");
    expect(with_prefabs("'pools': {'A': {'whenEmpty': ^'drop'}}"), "bad-value", "\"skip\" or \"recycle\"");
    expect(json_of("'variables': {'v': {'default': ^5, 'min': 1, 'max': 4}}"), "bad-value", "from 1 to 4");
    expect(with_prefabs("'waves': [{'repeat': 9, 'spawners': [{'count': 1, 'prefab': {'A': ^{'cycle': [1, 0]}, 'B': "
                        "{'cycle': [0, 1, 1]}}}]}]"),
           "bad-value", "turn 4");
    expect_sound(with_spawner("'count': 2, 'batch': 0.9999999"));
    expect_sound(with_prefabs("'waves': [{'repeat': 'forever', 'delay': 1, 'spawners': [{'prefab': 'A', 'count': "
                              "{'start': 1, 'add': 1}}]}]"));
}

TEST_CASE("Names are checked, with the nearest one") {
    expect(with_prefabs("'spawners': [{'squad': ['A', ^'a'], 'count': 1}]"), "unknown-prefab", "did you mean \"A\"");
    expect(with_spawner("'name': 'guards', 'count': 1}, {'prefab': 'A', 'count': 1, 'afterDead': ^'gaurds'"),
           "unknown-spawner", "\"guards\"");
    expect(with_spawner("'count': 1, 'at': ^'gate'"), "unknown-point", "\"gate\"");
    expect(with_spawner("'count': {'start': 1, 'add': 1, 'perVariable': ^'players'}"), "unknown-variable", "players");
    expect(with_prefabs("'signals': ['go'], 'waves': [{'duration': 1, 'afterSignal': ^'Go'}]"), "unknown-signal",
           "\"go\"");
    expect(with_spawner("'count': 1, 'stats': {^'HP': 2}"), "unknown-stat", "\"hp\"");
    expect(json_of("'include': ^'chapter.json'"), "include-cycle", "includes \"chapter.json\"");
    expect(json_of("'prefabs': {'A': {'extends': 'B'}, 'B': {'extends': ^'A'}}"), "extends-cycle",
           "\"B\" extends \"A\", which extends \"B\"");
    expect(json_of("'prefabs': {'A': {'onDeath': {'B': 1}}, 'B': {'onDeath': {^'A': 1}}}"), "child-cycle",
           "\"B\" leaves \"A\", which leaves \"B\"");
    expect(json_of("'prefabs': {'A': {'onDeath': {^'B': 4000}}, 'B': {'onDeath': {'C': 4000}}, 'C': {}}"), "over-limit",
           "multiply");
    expect(with_spawner("'name': 'x', 'count': 1, 'afterSpawned': ^'x'"), "wait-cycle", "\"x\" waits for \"x\"");
    expect(with_spawner("'name': 'x', 'keep': 1}, {'prefab': 'A', 'count': 1, 'untilDead': ^'x'"), "waits-on-endless",
           "\"x\"");
}

TEST_CASE("What could never be played is refused, and what only looks so is not") {
    expect(with_spawner("'count': 9, 'batch': ^[1, 4], 'maxAlive': 3"), "never-fits", "batch of 4");
    expect(with_spawner("'count': 1, 'keep': ^[0, 2]"), "never-fits", "stay 0");
    expect(with_spawner("'count': 1, 'keep': ^{'stepsSeconds': [[0, 1], [9, 0]]}"), "never-fits", "stay 0");
    expect(with_prefabs("'pools': {'A': {'size': 0, 'whenEmpty': 'skip'}}, 'spawners': [^{'prefab': 'A', 'keep': 1}]"),
           "never-fits", "more than 0");
    expect(json_of("'prefabs': {'A': {'onDeath': {^'B': 1}}, 'B': {}}, 'pools': {'B': {'size': 0, 'whenEmpty': "
                   "'recycle'}}, 'spawners': [{'prefab': 'A', 'count': 1}]"),
           "never-fits", "child");
    expect(with_prefabs(
               "'maxAlive': 5, 'variables': {'v': {'default': 0, 'min': 0, 'max': 3}}, 'scale': {'count': {'start': 1, "
               "'add': 1, 'perVariable': 'v'}}, 'spawners': [{'prefab': 'A', 'count': 2, 'batch': ^9}]"),
           "never-fits", "the chapter's");
    expect(with_spawner("'count': 'endless', 'every': ^[0, 1]"), "endless-flood", "every");
    expect(
        with_prefabs(
            "'waves': [^{'repeat': 'forever', 'delay': {'cycle': [1, 0]}, 'spawners': [{'prefab': 'A', 'count': 1}]}]"),
        "endless-flood", "delay");
    expect(with_prefabs("'waves': [^{'spawners': [{'prefab': 'A', 'count': 1, 'optional': true}]}]"),
           "wave-without-goal", "duration");

    const auto growing = [](std::string_view wave, std::string_view spawner) {
        return with_prefabs(
            detail::join("'maxAlive': 4, 'waves': [{", wave, ", 'spawners': [{'prefab': 'A', ", spawner, "}]}]"));
    };
    expect(growing("'repeat': 5", "'count': 9, 'batch': ^{'start': 1, 'add': 1}"), "never-fits", "in turn 5");
    expect_sound(growing("'repeat': 4", "'count': 9, 'batch': {'start': 1, 'add': 1}"));
    expect_sound(growing("'repeat': 99", "'count': 9, 'batch': {'start': 1, 'add': 1}, 'everyTurns': 25"));
    expect_sound(growing("'repeat': 99", "'count': {'cycle': [9, 2]}, 'batch': {'cycle': [2, 9]}"));
    expect_sound(
        growing("'repeat': 4, 'duration': 10", "'count': 9, 'batch': {'start': 1, 'add': 1, 'perSeconds': 10}"));
    expect_sound(growing("'repeat': 1", "'count': 9, 'batch': 9, 'ignoreCap': true"));
    expect_sound(with_prefabs(
        "'pools': {'B': {'size': 0, 'whenEmpty': 'wait'}}, 'spawners': [{'prefab': {'A': 1, 'B': 0}, 'count': 1}]"));
    expect_sound(with_spawner("'count': 1, 'keep': {'start': 0, 'add': 1, 'perSeconds': 5, 'limit': 3}"));
    expect_sound(
        with_prefabs("'waves': [{'repeat': 'forever', 'delay': {'cycle': [1, 0]}, 'duration': {'cycle': [0, 1]}}]"));
}

TEST_CASE("Ordinary designs pass") {
    const std::string keys = GENERATE(
        as<std::string>{},
        // Hold out for a minute.
        "'waves': [{'timeout': 60, 'spawners': [{'prefab': 'A', 'keep': 3}]}]",
        // Until the lever is pulled.
        "'waves': [{'spawners': [{'prefab': 'A', 'keep': 3, 'untilSignal': 'lever'}]}]",
        // What follows a boss's guards.
        "'spawners': [{'name': 'boss', 'prefab': 'B', 'count': 1}, {'name': 'guards', 'prefab': 'A', 'keep': 2, "
        "'untilDead': 'boss'}, {'prefab': 'A', 'count': 1, 'afterDead': 'guards'}]",
        // Rounds whose time comes from their spawner.
        "'waves': [{'repeat': 'forever', 'spawners': [{'prefab': 'A', 'count': 5, 'every': 1}]}]",
        // A budget that cannot pay for the whole batch.
        "'maxAlive': 4, 'spawners': [{'prefab': 'A', 'budget': 4, 'batch': 9}]",
        // A keep that dies away in a wave that ends anyway.
        "'waves': [{'timeout': 30, 'spawners': [{'prefab': 'A', 'count': 9, 'keep': {'stepsSeconds': [[0, 2], [9, "
        "0]]}}]}]");
    expect_sound(with_prefabs(keys));
}

TEST_CASE("Traps are named") {
    expect(with_prefabs("'variables': {'v': {'default': 1, 'min': 0, 'max': 1}}, 'spawners': [{'prefab': 'A', "
                        "'count': {'start': 0, 'add': 5, 'perVariable': 'v'}, 'keep': ^{'start': 0, 'add': 2, "
                        "'perVariable': 'v'}}]"),
           "may-stall", "changes a variable");
    expect(with_prefabs("'waves': [^{'endWhen': 'spawned', 'spawners': [{'prefab': 'A', 'count': 3}]}]"), "ends-early",
           "cleared alive");
    expect(with_prefabs("'spawners': [{'name': 'a', 'prefab': 'A', 'keep': 1, 'untilDead': 'b'}, "
                        "{'name': 'b', 'prefab': 'A', 'count': 1, 'afterDead': ^'a'}]"),
           "wait-cycle", "\"b\"");
}

TEST_CASE("No control or direction character of a name reaches the terminal") {
    const LoadResult result =
        parse_chapter(with_prefabs("'spawners': [{'prefab': 'x\u009b2J\u202ey\u202c', 'count': 1}]"));
    const std::string text = to_string(result.diagnostics.at(0));
    CHECK(text.find("\u009b") == std::string::npos);
    CHECK(text.find("\xE2\x80\xAE") == std::string::npos); // NOLINT(misc-misleading-bidirectional)
}

TEST_CASE("An engine's paths keep their scheme") {
    std::string asked;
    const auto read = [&asked](const std::filesystem::path& path) {
        asked += path.string() + " ";
        return std::optional<std::string>("{}");
    };
    const std::string text =
        R"({"include": ["b.json", "sub/../c.json", "user://d.json"], "prefabs": {"A": {}}, "hp": 1})";
    CHECK(parse_chapter(text, "res://a.json", read).diagnostics.at(0).file == "res://a.json");
    CHECK(std::exchange(asked, "") == "res://b.json res://c.json user://d.json ");
    CHECK_FALSE(parse_chapter(text, "res://levels/a.json", read));
    CHECK(asked == "res://levels/b.json res://levels/c.json user://d.json ");
}

TEST_CASE("Warnings leave the chapter playable") {
    expect(with_spawner("'keep': ^21"), "pool-too-small", "size of 21");
    expect_sound(with_spawner("'keep': 21, 'count': 20"));
    const auto timed = [](std::string_view duration, std::string_view mark) {
        return with_prefabs(detail::join("'waves': [{'duration': ", duration,
                                         ", 'spawners': [{'name': 'a', 'prefab': 'A', 'count': 3, 'every': 1}, ", mark,
                                         "{'prefab': 'A', 'count': 2, 'over': 2, 'delay': 1, 'afterSpawned': 'a'}]}]"));
    };
    expect(timed("5", "^"), "cut-short", "before 5 s");
    expect_sound(timed("5.001", ""));
    expect(with_prefabs("'waves': [{'repeat': 'forever', 'duration': 1}, ^{'duration': 1}]"), "unreachable", "forever");
    expect(with_prefabs("'waves': [{'repeat': 2, 'spawners': [{'prefab': 'A', 'count': 1, 'firstTurn': ^3}]}]"),
           "unreachable", "no turn");
}

TEST_CASE("The arena is checked as strictly as the rest") {
    const std::string gate = "'points': {'gate': {}}, 'spawners': [{'prefab': 'A', 'count': 1, 'at': 'gate'}], ";
    expect(with_prefabs("'arena': {^'lane': {}}"), "unknown-key", "\"lanes\"");
    expect(with_prefabs("'arena': {'teams': {'Red': {'color': ^'red'}}}"), "bad-value", "#4aa3ff");
    expect(with_prefabs("'arena': {'lanes': {'mid': ^[[0, 0]]}}"), "bad-value", "two or more");
    expect(with_prefabs(gate + "'arena': {'teams': {'Red': {}}, 'points': {'gate': {'team': ^'red'}}}"), "bad-value",
           "\"Red\"");
    expect(with_prefabs("'arena': {'teams': {'Red': {}}, 'towers': [^{'team': 'Red', 'position': [-1, 0]}]}"),
           "bad-value", "outside");
    expect(json_of("'prefabs': {^'A': {}}, " + gate + "'arena': {'teams': {'Red': {}}}"), "missing-key", "\"hp\"");
}

TEST_CASE("One run reports all that it can, each in its own file, with columns in characters") {
    Scratch folder;
    folder.write("base.json", "{\r\n\t\"prefabs\": {\"슬라임\": {\"lifetime\": -1}}\r\n}");
    const auto found =
        load_chapter(
            folder.write(
                "top.json",
                json_of(
                    "'include': 'base.json',\r'poolSise': 1,\n\n'spawners': [{'prefab': '\\u001b[2J', 'count': 1}]")))
            .diagnostics;
    REQUIRE(found.size() == 3);
    CHECK(std::pair(found[0].line, found[1].line) == std::pair<std::size_t, std::size_t>(2, 4));
    CHECK(found[1].message.find('\x1b') == std::string::npos);
    CHECK(to_string(found[2]) ==
          folder / "base.json" +
              ":2:34: error: \"lifetime\" must be above 0 (at least 0.000001), not -1 [bad-value]\n"
              "     \"prefabs\": {\"슬라임\": {\"lifetime\": -1}}\n" +
              std::string(40, ' ') + "^\n");
}

TEST_CASE("A chapter that is changed in code is checked too") {
    Chapter chapter = chapter_of("'prefabs': {'A': {}}, 'spawners': [{'prefab': 'A', 'count': 1}]");
    chapter.spawners[0].delay = std::numeric_limits<double>::quiet_NaN();
    chapter.spawners.emplace_back().count = 1;
    CHECK(check_chapter(chapter).size() == 2);
    SlotTable table;
    Scheduler scheduler(chapter, table);
    CHECK(scheduler.outcome() == Outcome::invalid);
    CHECK(scheduler.finished());
    CHECK(scheduler.advance(std::chrono::seconds(1)).begin() == std::default_sentinel);
}

TEST_CASE("No whole number that is set in code can be too large or too small to reckon with") {
    Chapter chapter = chapter_of(
        "'prefabs': {'A': {'maxAlive': 9, 'onDeath': {'B': 1}}, 'B': {}}, 'pools': {'A': {'size': 1, 'max': 9}},"
        "'maxAlive': 9, 'variables': {'v': {'default': 0, 'min': -2, 'max': 2}},"
        "'waves': [{'repeat': 3, 'endAtLeft': 1, 'spawners': [{'prefab': 'A', 'maxAlive': 9, 'lastTurn': 3,"
        "'count': {'start': 1, 'add': 1, 'perVariable': 'v'}}]}]");
    Variable& variable = chapter.variables[0];
    Prefab& prefab = chapter.prefabs[0];
    Wave& wave = chapter.waves[0];
    Spawner& spawner = wave.spawners[0];
    for (Whole* number :
         {&variable.initial, &variable.min, &variable.max, &chapter.pool_size, &*chapter.max_alive, &*prefab.max_alive,
          &prefab.on_death[0].count, &*chapter.pools[0].size, &*chapter.pools[0].max, &*wave.repeat, &*wave.end_at_left,
          &spawner.first_turn, &*spawner.last_turn, &spawner.every_turns, &*spawner.max_alive}) {
        for (const std::int64_t extreme : {INT64_MIN, INT64_MAX}) {
            const std::int64_t sound = std::exchange(number->value, extreme);
            CHECK(has_errors(check_chapter(chapter)));
            number->value = sound;
        }
    }
    CHECK_FALSE(has_errors(check_chapter(chapter)));
}

} // namespace spawnwell::test
