#pragma once

#include "gui/common/canvas.hpp"
#include "gui/editor/pages.hpp"

namespace spawnwell::gui {

// A spot of the level that can be dragged.
struct Grip {
    enum class Kind : std::uint8_t { point, tower, corner, new_corner, length, box };

    Kind kind;
    // What is selected with it: a point, a tower, or a lane's corner.
    KeyPath owner;
    // The value that it changes, and its number or numbers when it was found.
    KeyPath path;
    Position start;
    Vec2 at;
    std::string tip;
    // For a length.
    double least = 0;
    double most = HUGE_VAL;
};

// In the window's coordinates. The open page's thing has grips for its sizes too.
std::vector<Grip> grips_of(const Chapter& chapter, const KeyPath& page, const Lens& world);

void draw_grip(const Grip& grip, bool is_chosen, bool is_pointed_at);

// `by` is in the level's units, from where the grip was found.
void drag_grip(Draft& draft, const Grip& grip, Position by);

} // namespace spawnwell::gui
