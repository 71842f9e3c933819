#include "bench/measure.hpp"
#include "spawnwell/chapter/load.hpp"
#include "spawnwell/detail/text.hpp"
#include "tools/sim/simulation.hpp"

namespace spawnwell::bench {

namespace {

using detail::join;

// The same fight of 100 minions on each of many tiles, so that the density is the same at any size.
Chapter tiled_chapter(std::size_t minions) {
    const std::size_t tiles = minions / 100;
    const std::size_t columns = tiles < 100 ? 2 : 20;
    std::string points;
    std::string lanes;
    std::string camps;
    std::string spawners;
    for (std::size_t tile = 0; tile < tiles; ++tile) {
        const std::size_t x = tile % columns * 700;
        const std::size_t y = tile / columns * 300 + 150;
        lanes += join("\"", tile, "\": [[", x, ", ", y, "], [", x + 700, ", ", y, "]],");
        for (const bool is_red : {false, true}) {
            const std::string name = join("\"", is_red ? "r" : "b", tile, "\"");
            points += join(name, R"(: {"size": [300, 280], "position": [)", x + (is_red ? 520 : 180), ", ", y, "]},");
            camps += join(name, R"(: {"lane": ")", tile,
                          is_red ? R"(", "team": "Red", "reverse": true},)" : R"(", "team": "Blue"},)");
            spawners += join(R"({"prefab": {"Melee": 2, "Caster": 1}, "keep": 50, "at": )", name, "},");
        }
    }
    return *parse_chapter(join(
        R"({"prefabs": {"Melee": {"stats": {"hp": 150, "speed": 85, "damage": 20}},)",
        R"("Caster": {"stats": {"hp": 80, "speed": 80, "damage": 22, "range": 105, "shotSpeed": 330}}}, "poolSize": )",
        minions, R"(, "points": {)", points, R"(}, "spawners": [)", spawners, R"(], "arena": {"size": [14000, 15000],)",
        R"("teams": {"Blue": {}, "Red": {}}, "lanes": {)", lanes, R"(}, "points": {)", camps, "}}}"));
}

// The second to the fourth second of the fight.
class Fight {
public:
    explicit Fight(std::size_t minions) : simulation_(tiled_chapter(minions)), minions_(minions) {}

    std::size_t run() {
        constexpr int steps = 40;
        simulation_.run_until(simulation_.scheduler().now() + sim::Battle::step_length * steps);
        return minions_ * steps;
    }

private:
    sim::Simulation simulation_;
    std::size_t minions_;
};

const bool registered = [] {
    for (const std::size_t minions : {1'000U, 100'000U})
        measure<Fight>("battle", minions, "Battle", 3);
    return true;
}();

} // namespace

} // namespace spawnwell::bench
