#pragma once

#include "gui/editor/preview.hpp"

// The editor's plain strips of buttons and text. Each draws into the present window.

namespace spawnwell::gui {

// `scale` is the pixels to a unit of the layout.
void draw_file_bar(Session& session, Preview& preview, float& scale);
void draw_status_bar(const Session& session);
void draw_findings(Session& session);

} // namespace spawnwell::gui
