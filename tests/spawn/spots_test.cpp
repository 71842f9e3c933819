#include "support/catch.hpp"
#include "support/stage.hpp"

#include "spawnwell/detail/trigonometry.hpp"

#include <numbers>
#include <set>

namespace spawnwell::test {

namespace {

constexpr double full_turn = 2 * std::numbers::pi;

// Relative to the point, which is at (100, -50, 7).
std::vector<Position> spots(const std::string& point, const std::string& spawner) {
    Stage stage("'prefabs': {'A': {}}, 'points': {'p': {'position': [100, -50, 7], " + point +
                "}}, 'spawners': [{'at': 'p', " + spawner + "}]");
    stage.run(1);
    std::vector<Position> found;
    for (const Spawn& spawn : stage.spawns)
        found.push_back({spawn.position.x - 100, spawn.position.y + 50, spawn.position.z - 7});
    return found;
}

double turns_of(Position spot) {
    return std::atan2(spot.y, spot.x) / full_turn + 0.5;
}

// `place` maps a spot to two numbers that are uniform from 0 to 1 if the spots are uniform over the shape.
template <class Place>
void check_uniform(const std::string& point, Place place) {
    constexpr double expected = 500;
    std::array<double, 64> counts{};
    for (const Position spot : spots(point, "'prefab': 'A', 'count': 32000")) {
        const auto [a, b] = place(spot);
        if (!(a >= 0 && a < 1 && b >= 0 && b < 1 && spot.z == 0))
            FAIL("a spot lies outside: " << spot.x << ", " << spot.y);
        ++counts[static_cast<std::size_t>(a * 8) * 8 + static_cast<std::size_t>(b * 8)];
    }
    double chi_square = 0;
    for (const double count : counts)
        chi_square += (count - expected) * (count - expected) / expected;
    // With 63 degrees of freedom, chance passes 104 once in a thousand.
    CHECK(chi_square < 104);
}

} // namespace

TEST_CASE("Spots are uniform over a disc, a ring and a box") {
    const auto square = [](Position spot) { return spot.x * spot.x + spot.y * spot.y; };
    check_uniform("'radius': 10", [&](Position spot) { return std::pair(turns_of(spot), square(spot) / 100); });
    check_uniform("'radius': 10, 'innerRadius': 6",
                  [&](Position spot) { return std::pair(turns_of(spot), (square(spot) - 36) / 64); });
    check_uniform("'size': [40, 8]", [](Position spot) { return std::pair(spot.x / 40 + 0.5, spot.y / 8 + 0.5); });
}

TEST_CASE("An even batch is even, squads included") {
    const auto ring =
        spots("'radius': 12, 'innerRadius': 8, 'spread': 'even'", "'squad': ['A', 'A'], 'count': 7, 'batch': 7");
    REQUIRE(ring.size() == 14);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        CHECK(std::hypot(ring[i].x, ring[i].y) == Approx(10));
        CHECK(std::fmod(turns_of(ring[(i + 1) % 14]) - turns_of(ring[i]) + 1, 1) == Approx(1.0 / 14));
    }
}

TEST_CASE("The portable sine and cosine agree with the standard's") {
    double worst = 0;
    for (int i = -2000; i <= 2000; ++i) {
        const detail::Direction way = detail::direction(i / 997.0);
        worst = std::max({worst, std::abs(way.x - std::cos(i / 997.0 * full_turn)),
                          std::abs(way.y - std::sin(i / 997.0 * full_turn))});
    }
    CHECK(worst < 1e-14);
}

TEST_CASE("Points are dealt like a shuffled deck") {
    Stage stage("'prefabs': {'A': {}}, 'points': {'a': {}, 'b': {}, 'c': {}}, 'spawners': [{'prefab': 'A', 'count': "
                "300, 'at': ['a', 'b', 'c']}]");
    stage.run(1);
    std::set<std::vector<PointId>> rounds;
    for (std::size_t i = 0; i < 300; i += 3)
        rounds.insert({stage.spawns[i].point, stage.spawns[i + 1].point, stage.spawns[i + 2].point});
    CHECK(rounds.size() == 6);
    for (const auto& round : rounds)
        CHECK(std::set(round.begin(), round.end()).size() == 3);
}

TEST_CASE("A moved or switched-off point takes effect on the next spawn") {
    Stage stage("'prefabs': {'A': {}}, 'points': {'a': {'position': [1, 0]}, 'b': {'position': [2, 0]}},"
                "'spawners': [{'prefab': 'A', 'count': 5, 'batch': 5, 'at': ['a', 'b']}]");
    stage.director.switch_point("a", false);
    CHECK(stage.run(0.95, [&](const Event&) {
        stage.director.move_point("b", {stage.spawns.back().position.x + 10, 0});
        stage.director.switch_point("b", stage.spawns.size() < 3);
    }) == "0 A, 0 A, 0 A");
    stage.director.switch_point("a", true);
    CHECK(stage.run(1) == "1 A, 1 A");
    std::vector<double> places;
    for (const Spawn& spawn : stage.spawns)
        places.push_back(spawn.position.x);
    CHECK(places == std::vector<double>{2, 12, 22, 1, 1});
}

} // namespace spawnwell::test
