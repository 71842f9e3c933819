#pragma once

#include "gui/common/canvas.hpp"
#include "gui/editor/preview.hpp"

namespace spawnwell::gui {

// The preview: the battle with a handle on each point, the pools' use at this moment, and the controls of time.
class StageView {
public:
    StageView(Session& session, Preview& preview) : session_(session), preview_(preview) {}

    // The battle goes straight onto the target, below ImGui's windows.
    void draw(sf::RenderTarget& target, Rect area);

private:
    void draw_battle(sf::RenderTarget& target, Rect stage);
    void drag_points(Rect stage);
    void draw_notice(Rect stage) const;
    void draw_pools() const;
    void draw_transport();

    Session& session_;
    Preview& preview_;
    Canvas canvas_;
    // It stands still during a drag, although the field may grow.
    Lens world_;
    std::optional<std::string> dragged_;
    Position drag_start_;
};

} // namespace spawnwell::gui
