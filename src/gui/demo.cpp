#include "gui/demo.hpp"

#include "gui/input.hpp"

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/RenderWindow.hpp>

#include <fstream>
#include <random>
#include <sstream>

namespace spawnwell::gui {

namespace {

using Clock = std::chrono::steady_clock;

sf::ContextSettings smooth_edges() {
    sf::ContextSettings settings;
    settings.antialiasingLevel = std::min(4U, sf::RenderTexture::getMaximumAntialiasingLevel());
    return settings;
}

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
    const sf::VideoMode mode(options.width, options.height);
    Show show(std::move(options));
    Screen screen;
    sf::RenderWindow window(mode, "Spawnwell", sf::Style::Default, smooth_edges());
    window.setFramerateLimit(60);
    Input input;
    std::string title;
    for (Clock::time_point last = Clock::now(); window.isOpen();) {
        screen.draw(show, window, input.pointer());
        window.display();
        if (std::string next = "Spawnwell | " + show.summary(); next != title) {
            title = std::move(next);
            window.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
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
