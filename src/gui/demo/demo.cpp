#include "gui/demo/demo.hpp"

#include "gui/common/window.hpp"
#include "gui/demo/input.hpp"
#include "spawnwell/chapter/watcher.hpp"

namespace spawnwell::gui {

void show_demo(DemoOptions options) {
    using Clock = std::chrono::steady_clock;
    std::vector<ChapterWatcher> watchers;
    for (const LoadResult& chapter : options.chapters)
        watchers.emplace_back(chapter.files.front());
    const sf::Vector2u size(options.width, options.height);
    DemoState demo(std::move(options));
    Screen screen;
    Window window(size);
    Input input;
    for (Clock::time_point last = Clock::now(); window.isOpen();) {
        screen.draw(demo, window, input.pointer());
        window.display();
        window.show_state(demo.summary());
        for (std::size_t i = 0; i < watchers.size(); ++i) {
            if (watchers[i].poll())
                demo.replace_chapter(i, watchers[i].latest());
        }
        while (const auto event = window.next_event()) {
            if (event->kind == WindowEvent::Kind::closed || event->is_press_of(KeyCode::Escape))
                return;
            if (const auto command = input.take(*event, screen))
                demo.apply(*command);
        }
        if (!demo.battle().field().player_point.empty())
            demo.steer(input.steering(demo.battle().towers().back().position, screen));
        const Clock::time_point now = Clock::now();
        demo.advance(now - std::exchange(last, now));
    }
}

std::string take_screenshot(DemoOptions options, const std::string& format) {
    sf::RenderTexture texture;
    if (!sfml::resize(texture, {options.width, options.height}))
        throw std::runtime_error("the graphics driver cannot make a picture of that size");
    const DemoState demo(std::move(options));
    Screen().draw(demo, texture);
    texture.display();
    return sfml::encode(texture.getTexture().copyToImage(), format);
}

} // namespace spawnwell::gui
