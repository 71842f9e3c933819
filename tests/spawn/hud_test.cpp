// What a game shows and records, and the objects that it pops itself.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/stage.hpp"

#include "spawnwell/chapter/json_data.hpp"
#include "spawnwell/spawn/director.hpp"

namespace spawnwell::test {

using namespace std::chrono_literals;

TEST_CASE("The running turns and their ends can be read with no books, after a restore too") {
    const std::string keys =
        "'prefabs': {'A': {}}, 'duration': 30, 'waves': ["
        "{'name': 'Dawn', 'data': {'music': 'calm'}, 'timeout': 8, 'spawners': [{'prefab': 'A', 'count': 2}]},"
        "{'timeout': 2, 'spawners': [{'prefab': 'A', 'count': 1}]},"
        "{'duration': 3}, {'repeat': 2, 'spawners': [{'prefab': 'A', 'count': 1}]}]";
    Stage first(keys);
    first.run(3);
    first.director.report_escape(first.spawns[0].monster);
    first.director.call_next_wave();
    first.run(1);
    std::vector<std::byte> bytes;
    REQUIRE(first.director.save(bytes));

    Stage stage(keys);
    REQUIRE(stage.director.restore(bytes) == Restored::done);
    const std::span<const TurnInfo> turns = stage.director.running_turns();
    REQUIRE(turns.size() == 2);
    CHECK((turns[0].name == "Dawn" && JsonData(turns[0].data)["music"].text() == "calm"));
    CHECK((turns[0].time_left == 4s && turns[0].escaped == 1 && stage.director.tally().escaped == 1));
    CHECK((turns[1].wave == 2 && turns[1].index == 1 && turns[1].started == 3s && turns[1].time_left == 1s));

    std::string ends;
    const auto note = [&](const Event& event) {
        if (const TurnEnd* end = event.turn_end())
            ends += std::to_string(*end->index) + " " + std::string(name_of(end->ended_by)) + " " +
                    std::to_string(end->escaped) + ", ";
        if (event.chapter_end() != nullptr)
            ends += name_of(*event.chapter_end()->ended_by);
    };
    stage.run(4, note);
    // At the very instant of its timeout.
    stage.director.report_death(first.spawns[1].monster);
    stage.run(2, note);
    CHECK_FALSE(stage.director.running_turns().front().time_left);
    stage.director.skip_to_wave(5);
    CHECK_FALSE(stage.director.ended_by());
    stage.run(30, note);
    CHECK(ends == "1 timeout 0, 0 goal 1, 2 duration 0, 3 skipped 0, 3 chapter 0, duration");
    CHECK(stage.director.ended_by() == EndedBy::duration);
}

TEST_CASE("A turn's end has no wave once its chapter is gone") {
    Stage stage("'prefabs': {'A': {}}, 'waves': [{'duration': 1}, {'duration': 9}]");
    stage.run(2);
    stage.director.change_chapter(chapter_of("'duration': 5"));
    std::vector<TurnEnd> ends;
    stage.run(1, [&](const Event& event) { ends.push_back(*event.turn_end()); });
    REQUIRE(ends.size() == 1);
    CHECK((ends[0].wave == 2 && !ends[0].index && ends[0].ended_by == EndedBy::chapter));
}

TEST_CASE("Numbers, texts and flags are read out of data") {
    const JsonData data(R"( {"skip": {"a": ["}", "\"", {"n": 5}]}, "n": -1.25e2, "on": true, "off": false,
                             "a\u0062": "x\ty\\ \u00e9\ud83d\ude00", "list": [1, [2], 0.1], "n2": null} )");
    std::string text(40, ' ');
    double sum = 0;
    CHECK(0 == allocations_in([&] {
              sum = data["n"].number() + data["list"][1][0].number() + data["skip"]["a"][2]["n"].number();
              data["ab"].copy_text(text);
          }));
    CHECK(sum == -118);
    CHECK(text == "x\ty\\ \xC3\xA9\xF0\x9F\x98\x80");
    CHECK(data["list"][2].number() == 0.1);
    CHECK((data["on"].flag() && !data["off"].flag(true) && data["n"].flag(true)));
    CHECK((!data["a"] && !data["list"][3] && !data[0] && !data["list"]["n"] && data["n2"]));
    CHECK((data["ab"].number(7) == 7 && data["n"].text("none") == "none" && !JsonData("")["n"]));

    const std::string_view whole = R"({"a": ["b\u00", 1e, {"c": "\\"}]})";
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const std::vector<char> cut(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
        const JsonData list = JsonData({cut.data(), cut.size()})["a"];
        CHECK(list[0].text().size() + list[2]["c"].text().size() + static_cast<std::size_t>(list[1].number()) < 9);
    }
}

TEST_CASE("A copy of stats outlives its event, however many there are") {
    const std::size_t count = GENERATE(16U, 40U);
    std::string stats = "'s0': [1, 2]";
    for (std::size_t i = 1; i < count; ++i)
        stats += ", 's" + std::to_string(i) + "': " + std::to_string(i);
    Stage stage("'prefabs': {'A': {'stats': {" + stats + "}}}, 'spawners': [{'prefab': 'A', 'count': 3}]");
    std::vector<StatsCopy> copies;
    std::vector<double> firsts;
    StatsCopy last;
    std::size_t allocated = 0;
    stage.run(1, [&](const Event& event) {
        allocated += allocations_in([&] { last = event.spawn()->stats; });
        copies.push_back(last);
        firsts.push_back(event.spawn()->stats["s0"]);
    });
    CHECK(allocated == (count > 16 ? 1 : 0));
    for (std::size_t i = 0; i < 3; ++i)
        CHECK((copies.at(i)["s0"] == firsts[i] && copies[i]["s15"] == 15 && copies[i].size() == count));
}

TEST_CASE("An object returns after its time, through a pause and a restore") {
    Stage stage("'prefabs': {'A': {}}, 'spawners': [{'prefab': 'A', 'count': 1}]");
    const PrefabId spark = stage.table.add_prefab("Spark");
    stage.table.create_pool(spark, {.size = 3});
    stage.run(1);
    const std::array sparks{stage.table.acquire(spark), stage.table.acquire(spark), stage.table.acquire(spark)};
    for (const SlotHandle one : sparks)
        CHECK(stage.director.push_after(one, 2s));
    CHECK(stage.director.push_after(sparks[1], 4s));
    CHECK(stage.table.release(sparks[2]));
    CHECK_FALSE(stage.director.push_after(sparks[2], 1s));
    CHECK_FALSE(stage.director.push_after(stage.spawns[0].monster, 1s));
    int monsters = 0;
    stage.director.for_each_monster([&](const MonsterInfo& /*monster*/) { ++monsters; });
    CHECK((monsters == 1 && stage.alive() == 1));

    std::vector<std::byte> bytes;
    REQUIRE(stage.director.save(bytes));
    stage.run(9);
    REQUIRE(stage.director.restore(bytes) == Restored::done);
    stage.director.set_paused(true);
    stage.run(9);
    stage.director.set_paused(false);
    std::vector<std::pair<Time, SlotHandle>> ends;
    stage.run(9, [&](const Event& event) { ends.emplace_back(event.time, event.body_end()->monster); });
    CHECK(ends == std::vector<std::pair<Time, SlotHandle>>{{3s, sparks[0]}, {5s, sparks[1]}});
    CHECK(stage.pool("Spark").active == 0);

    stage.kill();
    stage.run(1);
    REQUIRE(stage.director.finished());
    CHECK(stage.director.push_after(stage.table.acquire(spark), 5s));
    stage.run(5);
    CHECK((stage.pool("Spark").active == 1 && stage.director.finished()));
    stage.run(0.001);
    CHECK(stage.pool("Spark").active == 0);
}

TEST_CASE("A dead monster's object can be given a time, before or at its event") {
    Stage stage("'prefabs': {'A': {}}, 'duration': 9, 'spawners': [{'prefab': 'A', 'count': 2}]");
    stage.run(1);
    stage.kill();
    CHECK(stage.director.push_after(stage.spawns[0].monster, 2s));
    stage.run(1, [&](const Event& event) {
        if (event.leave() != nullptr && event.leave()->id == 2)
            CHECK(stage.director.push_after(event.leave()->monster, 2s));
    });
    CHECK(stage.pool("A").active == 2);
    stage.run(2);
    CHECK(stage.pool("A").active == 0);
}

TEST_CASE("A retry returns all that the game popped, and nobody's monsters") {
    Stage stage("'name': 'A \\'b\\'', 'prefabs': {'A': {}, 'Shot': {}}, 'pools': {'Shot': 4}, 'spawners': [{'prefab': "
                "'A', 'count': 2}]");
    Scheduler other(chapter_of("'prefabs': {'B': {}}, 'spawners': [{'prefab': 'B', 'count': 1}]"), stage.table);
    for ([[maybe_unused]] const Event& event : other.advance(1s)) {
    }
    stage.run(1);
    const PrefabId shot = stage.table.find("Shot");
    (void)stage.table.acquire(shot);
    stage.director.push_after(stage.table.acquire(shot), 5s);
    stage.kill(1);
    CHECK(stage.director.push_all_popped() == 2);
    CHECK((stage.pool("Shot").active == 0 && stage.pool("A").active == 2 && other.tally().alive == 1));
    CHECK(stage.director.peaks_line() ==
          R"({"chapter": "A \"b\"", "pools": {"A": {"peak": 2}, "Shot": {"peak": 2}, "B": {"peak": 1}}})"
          "\n");
}

TEST_CASE("Requests, rests, timed objects and the HUD allocate nothing") {
    struct Thing : Poolable {};
    PoolManager<Thing> pools;
    Director director(chapter_of("'prefabs': {'A': {'stats': {'hp': [1, 9]}}}, 'poolSize': 40, 'maxAlive': 40, "
                                 "'points': {'p': {'radius': 1}},"
                                 "'waves': [{'repeat': 'forever', 'duration': 3, 'spawners': [{'prefab': 'A', 'keep': "
                                 "5, 'respawn': 1, 'at': 'p'}]}]"),
                      pools, {.remembers_stats = true});
    const PrefabId spark = pools.create_pool("Spark", Thing{}, {.size = 300});
    std::size_t sent = 0;
    CHECK(0 == allocations_in([&] {
              for (int frame = 0; frame < 200; ++frame) {
                  director.spawn({.prefab = PrefabId(0), .count = 3, .point = "p", .is_awaited = frame % 2 == 0});
                  director.set_resting(SpawnerId(0), frame % 7 < 3);
                  director.switch_point("p", frame % 5 > 0);
                  for (int i = 0; i < 25; ++i)
                      director.push_after(pools.pop(spark), 1s);
                  for ([[maybe_unused]] const Event& event : director.advance(100ms)) {
                  }
                  pools.for_each([&](Handle<Thing> handle, Thing& /*thing*/) {
                      if (frame % 2 == 1)
                          director.report_death(handle);
                      else if (director.send_again(handle))
                          ++sent;
                  });
                  if (frame % 50 == 49 && !director.running_turns().empty() && director.draw_spot("p"))
                      director.push_all_popped();
              }
          }));
    CHECK(sent > 100);
    CHECK(pools.counts(spark).peak > 240);
}

} // namespace spawnwell::test
