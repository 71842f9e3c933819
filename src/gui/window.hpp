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
        // SFML 2.5 goes by the screen's width for both axes, which can put the lower part out of reach.
        const sf::VideoMode screen = sf::VideoMode::getDesktopMode();
        setPosition(sf::Vector2i(
            sf::Vector2u(std::max(screen.width, width) - width, std::max(screen.height, height) - height) / 2U));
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
