#pragma once

#include "gui/common/theme.hpp"

namespace spawnwell::gui {

// How the room between the file bar and the status bar is shared.
class Panes {
public:
    // Sets the areas, and draws the borders between them, which can be dragged.
    void lay_out(Rect body, bool has_findings, bool has_large_stage);

    Rect outline;
    Rect page;
    Rect findings;
    Rect stage;
    Rect charts;

private:
    float outline_width_ = 172;
    // Of what the outline leaves, and of the height.
    float page_share_ = 0.572F;
    float stage_share_ = 0.51F;
    float findings_height_ = 96;
};

} // namespace spawnwell::gui
