#pragma once

#include "gui/demo/views.hpp"

namespace spawnwell::gui {

// Lays the picture out for a window of any size, and knows what lies under a pixel.
class Screen {
public:
    void draw(const DemoState& demo, sf::RenderTarget& target, std::optional<Vec2> pointer_pixel = {});

    // Both go by the last picture.
    [[nodiscard]] std::optional<Command> command_at(Vec2 pixel) const;
    [[nodiscard]] Vec2 field_position(Vec2 pixel) const { return world_.undo(window_.undo(pixel)); }

private:
    Canvas canvas_;
    Lens window_;
    Lens world_;
    Rect stage_;
    std::vector<Hotspot> hotspots_;
};

} // namespace spawnwell::gui
