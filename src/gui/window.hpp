#pragma once

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/RenderWindow.hpp>

namespace spawnwell::gui {

inline sf::ContextSettings smooth_edges() {
    sf::ContextSettings settings;
    settings.antialiasingLevel = std::min(4U, sf::RenderTexture::getMaximumAntialiasingLevel());
    return settings;
}

// The program's window, at 60 frames a second. Its title tells its state.
class Window : public sf::RenderWindow {
public:
    Window(unsigned width, unsigned height)
        : sf::RenderWindow(sf::VideoMode(width, height), "Spawnwell", sf::Style::Default, smooth_edges()) {
        setFramerateLimit(60);
    }

    void show_state(const std::string& state) {
        if (std::string title = "Spawnwell | " + state; title != title_) {
            title_ = std::move(title);
            setTitle(sf::String::fromUtf8(title_.begin(), title_.end()));
        }
    }

private:
    std::string title_;
};

} // namespace spawnwell::gui
