#pragma once

#include "tools/edit/draft.hpp"

// Edits of the level: its points, and the arena's lanes, towers and picture. Each that adds gives the new thing's path.

namespace spawnwell::edit {

void need_arena(Draft& draft);
// The far corner of the lanes and towers.
Position extent_of_arena(const Draft& draft);

KeyPath add_point(Draft& draft, Position at);
// It is like the last tower, if there is one.
KeyPath add_tower(Draft& draft, Position at);
// The lane gets monsters: those of a point at its start, or else of a point that is moved or made there.
KeyPath add_lane(Draft& draft, std::span<const Position> corners);

// Sets x and y of the position at that path, and keeps its height.
void set_position(Draft& draft, const KeyPath& path, Position at);
// The end of its lane comes along, if it lies on the point.
void move_point(Draft& draft, const std::string& point, Position to);
// An empty lane takes the point off its lane.
void set_lane(Draft& draft, const std::string& point, std::string_view lane);

// For after a map's import: gives each lane that has no point the nearest one at its start. `scale` is that of the map.
void join_points_to_lanes(Draft& draft, double scale);

// The picture behind the arena is named in the arena's `data`, relative to the chapter.
std::optional<std::filesystem::path> background_of(const Draft& draft);
// The arena takes the picture's size, if all fits into that.
void set_background(Draft& draft, const std::filesystem::path& picture, Position size);
void remove_background(Draft& draft);

// For a chapter's `include` or picture: relative to it unless it is on another drive, and with forward slashes.
std::string link_to(const Draft& draft, const std::filesystem::path& file);

} // namespace spawnwell::edit
