#include "gui/demo.hpp"

#include "gui/input.hpp"
#include "gui/window.hpp"
#include "spawnwell/chapter/watcher.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace spawnwell::gui {

namespace {

using Clock = std::chrono::steady_clock;

// SFML 2.5 can encode a picture only into a file.
std::string encode(const sf::Image& image, const std::string& format) {
    namespace fs = std::filesystem;
    fs::path folder;
    do
        folder = fs::temp_directory_path() / ("spawnwell-" + std::to_string(std::random_device{}()));
    while (!fs::create_directory(folder));
    const detail::Guard tidy([&folder] {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    });
    const fs::path file = folder / ("picture." + format);
    std::ostringstream bytes;
    if (!image.saveToFile(file.string()) || !(bytes << std::ifstream(file, std::ios::binary).rdbuf()))
        throw std::runtime_error("cannot encode the picture in " + folder.string());
    return std::move(bytes).str();
}

} // namespace

void show_demo(DemoOptions options) {
    std::vector<ChapterWatcher> watchers;
    for (const LoadResult& chapter : options.chapters)
        watchers.emplace_back(chapter.files.front());
    const sf::Vector2u size(options.width, options.height);
    Show show(std::move(options));
    Screen screen;
    Window window(size.x, size.y);
    Input input;
    for (Clock::time_point last = Clock::now(); window.isOpen();) {
        screen.draw(show, window, input.pointer());
        window.display();
        window.show_state(show.summary());
        for (std::size_t i = 0; i < watchers.size(); ++i) {
            if (watchers[i].poll())
                show.replace_chapter(i, watchers[i].latest());
        }
        for (sf::Event event{}; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed ||
                (event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::Escape))
                return;
            if (const auto command = input.take(event, screen))
                show.apply(*command);
        }
        if (!show.battle().field().player_point.empty())
            show.steer(input.steering(show.battle().towers().back().position, screen));
        const Clock::time_point now = Clock::now();
        show.advance(now - std::exchange(last, now));
    }
}

std::string take_screenshot(DemoOptions options, const std::string& format) {
    sf::RenderTexture texture;
    if (!texture.create(options.width, options.height, smooth_edges()))
        throw std::runtime_error("the graphics driver cannot make a picture of that size");
    const Show show(std::move(options));
    Screen().draw(show, texture);
    texture.display();
    return encode(texture.getTexture().copyToImage(), format);
}

} // namespace spawnwell::gui
