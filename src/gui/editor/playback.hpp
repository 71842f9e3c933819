#pragma once

#include "gui/editor/preview.hpp"

// The preview's present moment. Each draws into the present window.

namespace spawnwell::gui {

// Play, speed, time and seed.
void draw_transport(Preview& preview);
// Each pool's use against its size.
void draw_pools(const DemoState& demo);

} // namespace spawnwell::gui
