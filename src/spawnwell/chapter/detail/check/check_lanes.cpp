#include "spawnwell/chapter/detail/check/check.hpp"

#include <unordered_map>

namespace spawnwell::detail {

namespace {

double distance_between(const Position& from, const Position& to) {
    return std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

struct Walk {
    std::string_view lane;
    double length = 0;
};

// By point, for those that have a lane. What lies between the lane's start and the point does not count.
std::unordered_map<std::string_view, Walk> walks_of(const Chapter& chapter, const Arena& arena) {
    std::unordered_map<std::string_view, std::pair<const Arena::Lane*, double>> lanes;
    for (const Arena::Lane& lane : arena.lanes) {
        double length = 0;
        for (std::size_t i = 1; i < lane.path.size(); ++i)
            length += distance_between(lane.path[i - 1], lane.path[i]);
        lanes[lane.name] = {&lane, length};
    }
    std::unordered_map<std::string_view, Position> positions;
    for (const Point& point : chapter.points)
        positions[point.name] = point.position;
    std::unordered_map<std::string_view, Walk> walks;
    for (const Arena::Camp& camp : arena.points) {
        if (!camp.lane)
            continue;
        const auto [lane, length] = lanes.at(camp.lane->name);
        const Position& start = camp.reverse ? lane->path.back() : lane->path.front();
        walks[camp.point.name] = {lane->name, length - distance_between(start, positions[camp.point.name])};
    }
    return walks;
}

} // namespace

void check_lanes(Checking& checking) {
    const Chapter& chapter = checking.chapter;
    const auto walks = walks_of(chapter, *chapter.arena);
    const auto most_of = [&checking](const Value& value) {
        return bounds(value, {.variables = &checking.variables}).high;
    };
    const auto factor_in = [&](const std::vector<NamedValue>& stats) {
        const Value* factor = find_stat(stats, "speed");
        return factor != nullptr ? most_of(*factor) : 1;
    };
    double by_traits = 1;
    for (const Trait& trait : chapter.traits)
        by_traits = multiply(by_traits, std::max(factor_in(trait.stats), 1.0));
    std::unordered_set<std::size_t> warned;
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* wave) {
        Walk longest;
        for (const Reference& point : spawner.at) {
            if (const auto walk = walks.find(point.name); walk != walks.end() && walk->second.length > longest.length)
                longest = walk->second;
        }
        double factor = spawner.traits.empty() ? 1 : by_traits;
        for (const Scale* scale : scales_of(chapter, wave, spawner))
            factor = multiply(factor, scale != nullptr ? factor_in(scale->stats) : 1);
        const Value* own_speed = find_stat(spawner.stats, "speed");
        checking.prefab_index.for_each_prefab(spawner, [&](std::size_t index) {
            const Prefab& prefab = chapter.prefabs[index];
            const Value* speed = own_speed != nullptr ? own_speed : find_stat(prefab.stats, "speed");
            if (!prefab.lifetime || speed == nullptr)
                return;
            const double fastest = multiply(most_of(*speed), factor);
            if (fastest > 0 && most_of(*prefab.lifetime) < longest.length / fastest && warned.insert(index).second)
                checking.report.add(Code::dies_on_lane, prefab.lifetime->place,
                                    join(in_quotes(prefab.name), " lives ", most_of(*prefab.lifetime),
                                         " s at most and needs about ", std::ceil(longest.length / fastest),
                                         " s for the lane ", in_quotes(longest.lane),
                                         ", so none can escape, however weak the towers are"),
                                    "Remove its \"lifetime\": in an arena, the battle decides.");
        });
    });
}

} // namespace spawnwell::detail
