#pragma once

#include "gui/editor/backdrop.hpp"
#include "gui/editor/level_tools.hpp"
#include "gui/editor/preview.hpp"

namespace spawnwell::gui {

// The level with its battle, under the tools that edit it and above the controls of time.
class StageView {
public:
    StageView(Session& session, Preview& preview) : session_(session), preview_(preview), tools_(session) {}

    // The battle goes straight onto the target, below ImGui's windows. `scale` is the pixels to a unit of the layout.
    void draw(sf::RenderTarget& target, float scale, Rect area);

    // Whether it is to take the room of the page and the charts.
    bool is_large = false;

private:
    // The spot in the middle of the stage, and how much larger the level is than when it fits.
    struct Camera {
        Vec2 centre;
        float zoom = 1;
    };

    void draw_buttons();
    void aim(Rect stage);
    void zoom_and_pan(Rect stage);
    void draw_battle(sf::RenderTarget& target, float scale, Rect stage);
    void draw_notice(Rect stage) const;

    Session& session_;
    Preview& preview_;
    LevelTools tools_;
    Backdrop backdrop_;
    Canvas canvas_;
    // With none, it shows the whole level.
    std::optional<Camera> camera_;
    std::filesystem::path file_;
    // What fits. It stands still during a drag, although the level may grow.
    Rect level_{0, 0, 1, 1};
    Lens world_;
};

} // namespace spawnwell::gui
