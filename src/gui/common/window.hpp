#pragma once

#include "gui/common/sfml_versions.hpp"

namespace spawnwell::gui {

// The program's window, at 60 frames a second. Its title tells its state.
class Window : public sf::RenderWindow {
public:
    explicit Window(sf::Vector2u size) {
        sfml::open(*this, size, "Spawnwell");
        setFramerateLimit(60);
        // SFML 2.5 goes by the screen's width for both axes, which can put the lower part out of reach.
        const sf::Vector2u screen = sfml::desktop_size();
        setPosition(sf::Vector2i((sf::Vector2u(std::max(screen.x, size.x), std::max(screen.y, size.y)) - size) / 2U));
    }

    std::optional<WindowEvent> next_event() { return sfml::next_event(*this); }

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
