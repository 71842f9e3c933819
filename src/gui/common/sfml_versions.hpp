#pragma once

#include "gui/common/window_event.hpp"

#include <SFML/Graphics.hpp>

#include <optional>
#include <string>

// The calls that differ between SFML 2.5, 2.6 and 3. All other code keeps to what they share.

namespace spawnwell::gui::sfml {

// These smooth edges as far as the driver can.
void open(sf::RenderWindow& window, sf::Vector2u size, const char* title);
[[nodiscard]] bool resize(sf::RenderTexture& texture, sf::Vector2u size);

[[nodiscard]] bool resize(sf::Texture& texture, sf::Vector2u size);
[[nodiscard]] bool open(sf::Font& font, const std::string& file);

sf::Vector2u desktop_size();
std::optional<WindowEvent> next_event(sf::Window& window);

Rect bounds_of(const sf::Glyph& glyph);
Rect texels_of(const sf::Glyph& glyph);

// The bytes of a file in a format such as "png".
std::string encode(const sf::Image& image, const std::string& format);

} // namespace spawnwell::gui::sfml
