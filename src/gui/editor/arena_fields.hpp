#pragma once

#include "gui/editor/controls.hpp"

namespace spawnwell::gui {

// On the page of a point or a prefab, what the arena says of it: its lane and team, or its shape and colour.
void draw_arena_fields(Session& session, Controls& controls);

} // namespace spawnwell::gui
