#pragma once

#include "gui/common/canvas.hpp"
#include "gui/demo/demo_state.hpp"

// The parts of the picture.

namespace spawnwell::gui {

struct Hotspot {
    Rect area;
    Command command;
};

// What the parts draw with. They add what can be clicked.
struct Scene {
    const DemoState& demo;
    Canvas& canvas;
    Vec2 pointer;
    std::vector<Hotspot>& hotspots;
    // For the editor: a picture in place of the grass, and a name at every point.
    const sf::Texture* background = nullptr;
    bool names_all_points = false;

    // A rounded background that lights up under the pointer.
    void button(Rect area, Command command, Colour colour = theme::raised) const {
        canvas.rounded(area, 5, area.contains(pointer) ? colour.toward(theme::white, 0.14F) : colour);
        hotspots.push_back({area, command});
    }
};

// From the battle's coordinates to a stage that its whole field fits in.
Lens fit_field(const DemoState& demo, Rect stage);
// Draws the whole battle. `world` leads from its coordinates to the window's, and `window` from those to pixels.
void draw_field(const Scene& scene, sf::RenderTarget& target, Rect stage, const Lens& world, const Lens& window = {});

// In the battle's coordinates.
void draw_fighters(const Scene& scene);

// In the window's.
void draw_trait_names(const Scene& scene, const Lens& world);
void draw_pool_panel(const Scene& scene, Rect area);
void draw_timeline(const Scene& scene, Rect area);
void draw_top_bar(const Scene& scene, Rect area);
void draw_key_bar(const Scene& scene, Rect area);
void draw_messages(const Scene& scene, Rect area);

// The spawners, signals and variables. Gives the height that it used, upward from the bottom of `area`.
float draw_chapter_panel(const Scene& scene, Rect area);

// As "1:05".
std::string clock_text(Time time);

} // namespace spawnwell::gui
