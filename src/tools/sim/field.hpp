#pragma once

#include "spawnwell/chapter/chapter.hpp"
#include "tools/sim/units.hpp"

namespace spawnwell::sim {

inline constexpr float tower_radius = 24;

/// A chapter's arena with its names resolved. A chapter with no arena gets an empty field around its points.
struct Field {
    struct Camp {
        Team team = wild;
        std::uint32_t lane = no_lane;
        bool reverse = false;
    };

    Field() = default;
    explicit Field(const Chapter& chapter);

    /// A lane's position in the order of one who marches it. `passed` must be less than the lane's size.
    [[nodiscard]] Vec2 waypoint(std::uint32_t lane, bool reverse, std::size_t passed) const {
        return lanes[lane][reverse ? lanes[lane].size() - 1 - passed : passed];
    }

    /// How many of a lane's positions lie behind one who joins it here.
    [[nodiscard]] std::uint32_t waypoints_behind(std::uint32_t lane, bool reverse, Vec2 position) const;

    Vec2 corner;
    Vec2 size;
    std::vector<std::string> team_names;
    std::vector<std::string> lane_names;
    std::vector<std::vector<Vec2>> lanes;
    /// By PointId.
    std::vector<Camp> camps;
    /// As they start. The player, if there is one, is the last.
    std::vector<Tower> towers;
    std::string player_point;
};

} // namespace spawnwell::sim
