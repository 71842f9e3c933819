#include "gui/demo/screen.hpp"

namespace spawnwell::gui {

namespace {

// The layout is made for at least this size, and is scaled to fit the window.
constexpr Vec2 design_size{1280, 720};
constexpr float top_bar_height = 46;
constexpr float key_bar_height = 58;
constexpr float panel_width = 310;

} // namespace

void Screen::draw(const DemoState& demo, sf::RenderTarget& target, std::optional<Vec2> pointer_pixel) {
    const Vec2 pixels{std::max(static_cast<float>(target.getSize().x), 1.F),
                      std::max(static_cast<float>(target.getSize().y), 1.F)};
    target.setView(sf::View(to_sfml(Rect{0, 0, pixels.x, pixels.y})));
    window_ = {{}, std::min(pixels.x / design_size.x, pixels.y / design_size.y)};
    const Vec2 size = window_.undo(pixels);
    const float timeline_height = demo.scheduler().chapter().arena ? 72 : 190;
    stage_ = {0, top_bar_height, size.x - panel_width, size.y - top_bar_height - timeline_height - key_bar_height};

    world_ = fit_field(demo, stage_);

    hotspots_.clear();
    const Scene scene{demo, canvas_, pointer_pixel ? window_.undo(*pointer_pixel) : Vec2{-1, -1}, hotspots_};
    target.clear(to_sfml(theme::night));
    draw_field(scene, target, stage_, world_, window_);
    draw_top_bar(scene, {0, 0, stage_.width, top_bar_height});
    draw_timeline(scene, {0, stage_.bottom(), stage_.width, timeline_height});
    draw_pool_panel(scene, {stage_.right(), 0, panel_width, size.y - key_bar_height});
    canvas_.rectangle({stage_.right(), 0, 1, size.y - key_bar_height}, theme::raised);
    draw_key_bar(scene, {0, size.y - key_bar_height, size.x, key_bar_height});
    draw_messages(scene, stage_);
    canvas_.flush(target);
}

std::optional<Command> Screen::command_at(Vec2 pixel) const {
    const Vec2 at = window_.undo(pixel);
    for (const Hotspot& hotspot : hotspots_) {
        if (hotspot.area.contains(at))
            return hotspot.command;
    }
    if (stage_.contains(at))
        return Command{.kind = Command::Kind::strike, .position = world_.undo(at)};
    return {};
}

} // namespace spawnwell::gui
