#pragma once

#include "gui/editor/preview.hpp"

namespace spawnwell::gui {

// The sliders for the player's strength and the chapter's variables. They go on from the item before them.
void draw_play_settings(Preview& preview);

} // namespace spawnwell::gui
