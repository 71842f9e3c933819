#pragma once

#include "gui/editor/time_axis.hpp"

namespace spawnwell::gui {

// The living monsters over time, and each pool's use against its size.
void draw_graphs(const analysis::Trace& run, TimeAxis& axis);

} // namespace spawnwell::gui
