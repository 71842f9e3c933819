// Each example does what its recipe says.

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include <map>
#include <set>

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

struct Seen {
    std::string prefab;
    Time time;
    std::uint32_t wave;
    double hp;
    // Just before it appeared.
    std::int64_t alive;
    double distance_to_player;
    Time left;
};

struct Played {
    Played(const std::string& name, Time last, const sim::SimulationOptions& options = {}) {
        report =
            sim::play(*load_chapter(root / "data/examples" / name), last, options,
                      [&](const Event& event, const Scheduler& scheduler) {
                          if (const Spawn* spawn = event.spawn()) {
                              const Position player = scheduler.point_position("player").value_or(Position{});
                              all.push_back({std::string(scheduler.table().name(spawn->prefab)), event.time,
                                             spawn->wave, spawn->stats["hp"], scheduler.tally().alive - 1,
                                             std::hypot(spawn->position.x - player.x, spawn->position.y - player.y),
                                             Time::max()});
                          } else if (const Leave* leave = event.leave()) {
                              all[leave->id - 1].left = event.time;
                          }
                      });
    }

    [[nodiscard]] std::vector<Seen> of(std::string_view prefab) const {
        std::vector<Seen> found;
        std::copy_if(all.begin(), all.end(), std::back_inserter(found),
                     [&](const Seen& one) { return one.prefab == prefab; });
        return found;
    }

    [[nodiscard]] std::set<std::uint32_t> waves_of(std::string_view prefab) const {
        std::set<std::uint32_t> waves;
        for (const Seen& one : of(prefab))
            waves.insert(one.wave);
        return waves;
    }

    std::vector<Seen> all;
    sim::ChapterReport report;
};

} // namespace

TEST_CASE("Ambush: every wave has its exact mix, and a camp returns as a pack") {
    const Played game("ambush.json", 1h);
    CHECK(game.report.turns.front().spawned == 24);
    CHECK(game.of("Alpha").size() > 2);
    CHECK(game.of("Wolf").size() == game.of("Alpha").size() * 4);
    CHECK(std::ranges::any_of(game.of("Soldier"), [](const Seen& one) { return one.hp == 390; }));
}

TEST_CASE("MOBA lanes: a siege minion in every third wave, and health by the clock") {
    const Played game("moba-lanes.json", 130s);
    CHECK(game.waves_of("Siege") == std::set<std::uint32_t>{3, 6, 9});
    CHECK(std::pair(game.of("Melee").front().hp, game.of("Melee").back().hp) == std::pair(140.0, 200.0));
}

TEST_CASE("Survivor horde: a ring round the moving player, and set pieces on time at a full cap") {
    const Played game("horde.json", 1h);
    for (const Seen& one : game.all)
        CHECK(one.distance_to_player == Approx(365));
    CHECK(game.of("Brute").front().time >= 120s);
    CHECK(game.of("Thorn").back().time == 150s);
    CHECK(game.of("Thorn").back().alive > 120);
    CHECK(game.of("Reaper").at(0).time == 180s);
}

TEST_CASE("Endless rounds: health by the round, a cap, and hounds now and then") {
    const Played game("endless-rounds.json", 1500s);
    std::map<std::uint32_t, double> hp;
    for (const Seen& zombie : game.of("Zombie"))
        hp[zombie.wave] = zombie.hp;
    CHECK(std::tuple(hp[1], hp[2], hp[9]) == std::tuple(150, 250, 950));
    CHECK(hp[30] == Approx(7030).margin(1));
    CHECK(game.report.tally.peak_alive == 24);
    CHECK(*game.waves_of("Hound").begin() == 7);
    CHECK_FALSE(hp.contains(14));
}

TEST_CASE("Tower defence: difficulty and players from one file, and no victory while the tank lives") {
    const Played easy("tower-defence.json", 1h);
    const Played hard("tower-defence.json", 1h, {.variables = {{"players", 4}, {"difficulty", 3}}});
    CHECK(std::pair(easy.report.turns[0].spawned, hard.report.turns[0].spawned) ==
          std::pair<std::int64_t, std::int64_t>(14, 35));
    CHECK(hard.of("Drop").at(0).hp == Approx(easy.of("Drop").at(0).hp * 1.8));
    CHECK((hard.of("Tank").size() == 1 && hard.of("Tank")[0].hp == 12000));
    CHECK(easy.of("Blob").size() == easy.of("Slime").size() * 2);
    CHECK(easy.report.time == easy.of("Tank").at(0).left);
}

TEST_CASE("Dungeon: rooms in any order, helpers that go with the boss, and bodies") {
    const Played game("dungeon.json", 1h,
                      {.signals = {{"library", 1s}, {"lair", 2s}, {"cellar", 20s}, {"crypt", 40s}}});
    CHECK(game.all.front().prefab == "Mage");
    CHECK(game.of("Lich").at(0).time > 40s);
    CHECK(game.of("Wisp").back().left <= game.of("Lich")[0].left);
    CHECK(game.report.pools.at(2).counts.peak > 7);
}

TEST_CASE("Points budget: each wave spends all of a rising budget, and dragons come late") {
    const Played game("points-budget.json", 1h);
    const std::map<std::string, int> costs{{"Grunt", 1}, {"Raider", 3}, {"Ogre", 8}, {"Dragon", 25}};
    std::vector<int> spent(10);
    for (const Seen& one : game.all)
        spent[one.wave - 1] += costs.at(one.prefab);
    CHECK(spent == std::vector{10, 13, 18, 24, 33, 44, 60, 81, 110, 148});
    CHECK(*game.waves_of("Dragon").begin() >= 7);
}

TEST_CASE("Boss wave: the support ends with the boss, and imps wait for their signal") {
    const Played game("boss-wave.json", 1h, {.signals = {{"gateOpened", 20s}, {"bossEnraged", 30s}}});
    CHECK(game.of("Imp").at(0).time == 30s);
    CHECK(game.report.time == 45s);
}

} // namespace spawnwell::test
