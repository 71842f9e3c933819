#include "tools/sim/field.hpp"

#include <limits>
#include <map>

namespace spawnwell::sim {

namespace {

constexpr float player_radius = 14;
constexpr float gun_shot_speed = 520;

template <class Element>
std::map<std::string_view, std::uint32_t> places_of(const std::vector<Element>& elements) {
    std::map<std::string_view, std::uint32_t> places;
    for (std::uint32_t i = 0; i < elements.size(); ++i)
        places.emplace(elements[i].name, i);
    return places;
}

Tower make_tower(const Arena::Gun& gun, Team team, Position position) {
    Tower tower;
    tower.position = tower.previous = flat(position);
    tower.team = team;
    tower.hp = to_float(gun.hp);
    tower.stats = {.hp = tower.hp,
                   .speed = 0,
                   .damage = to_float(gun.damage),
                   .range = to_float(gun.range),
                   .cooldown = to_float(gun.cooldown),
                   .radius = tower_radius,
                   .sight = 0,
                   .shot_speed = gun_shot_speed,
                   .splash = to_float(gun.splash)};
    if (gun.rebuild)
        tower.rebuild = to_float(*gun.rebuild);
    return tower;
}

void surround_points(const Chapter& chapter, Field& field) {
    constexpr Vec2 margin{170, 100};
    Vec2 low = chapter.points.empty() ? Vec2{} : flat(chapter.points.front().position);
    Vec2 high = low;
    const auto include = [&](Vec2 centre, Vec2 reach) {
        low = {std::min(low.x, centre.x - reach.x), std::min(low.y, centre.y - reach.y)};
        high = {std::max(high.x, centre.x + reach.x), std::max(high.y, centre.y + reach.y)};
    };
    for (const Point& point : chapter.points) {
        const double radius = point.radius.value;
        include(flat(point.position), flat(point.size ? Position{point.size->value[0] / 2, point.size->value[1] / 2}
                                                      : Position{radius, radius}));
    }
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* /*wave*/) {
        if (spawner.at.empty())
            include({}, {});
    });
    field.corner = low - margin;
    field.size = high - low + margin * 2;
}

} // namespace

Field::Field(const Chapter& chapter) : camps(chapter.points.size()) {
    if (!chapter.arena) {
        surround_points(chapter, *this);
        return;
    }
    const Arena& arena = *chapter.arena;
    size = flat({arena.width, arena.height});
    for (const Arena::Team& team : arena.teams)
        team_names.push_back(team.name);
    for (const Arena::Lane& lane : arena.lanes) {
        lane_names.push_back(lane.name);
        std::transform(lane.path.begin(), lane.path.end(), std::back_inserter(lanes.emplace_back()), flat);
    }
    const auto teams = places_of(arena.teams);
    const auto lane_places = places_of(arena.lanes);
    const auto points = places_of(chapter.points);
    for (const Arena::Camp& camp : arena.points) {
        camps[points.at(camp.point.name)] = {camp.team ? teams.at(camp.team->name) : wild,
                                             camp.lane ? lane_places.at(camp.lane->name) : no_lane, camp.reverse};
    }
    for (const Arena::Tower& tower : arena.towers)
        towers.push_back(make_tower(tower, teams.at(tower.team.name), tower.position));
    if (const auto& player = arena.player) {
        player_point = player->point.name;
        Tower& hero = towers.emplace_back(
            make_tower(*player, teams.at(player->team.name), chapter.points[points.at(player_point)].position));
        hero.is_player = true;
        hero.stats.speed = to_float(player->speed);
        hero.stats.radius = player_radius;
    }
}

std::uint32_t Field::waypoints_behind(std::uint32_t lane, bool reverse, Vec2 position) const {
    std::uint32_t behind = 1;
    float nearest = std::numeric_limits<float>::max();
    for (std::uint32_t next = 1; next < lanes[lane].size(); ++next) {
        const Vec2 from = waypoint(lane, reverse, next - 1);
        const Vec2 along = waypoint(lane, reverse, next) - from;
        const float share = std::clamp(dot(position - from, along) / std::max(dot(along, along), 1.F), 0.F, 1.F);
        if (const float distance = length(from + along * share - position); distance < nearest) {
            nearest = distance;
            behind = next;
        }
    }
    return behind;
}

} // namespace spawnwell::sim
