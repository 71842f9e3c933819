#pragma once

#include "gui/common/theme.hpp"

#include <SFML/Window/Keyboard.hpp>
#include <SFML/Window/Mouse.hpp>

namespace spawnwell::gui {

using KeyCode = sf::Keyboard::Key;
using MouseButton = sf::Mouse::Button;

struct Modifiers {
    bool control = false;
    bool shift = false;
    bool alt = false;
    bool system = false;
};

// What happened to a window, in one form for every version of SFML. Only the fields of its kind are set.
struct WindowEvent {
    enum class Kind : std::uint8_t { other, closed, focus_lost, text, key, pointer, button, wheel };

    Kind kind = Kind::other;
    char32_t letter = 0;
    KeyCode key = KeyCode::Unknown;
    Modifiers modifiers = {};
    MouseButton button = MouseButton::Left;
    // Of the key or the button.
    bool is_down = false;
    // Where the pointer is, also for a button.
    Vec2 pixel = {};
    Vec2 wheel = {};

    [[nodiscard]] bool is_press_of(KeyCode wanted) const { return kind == Kind::key && is_down && key == wanted; }
};

} // namespace spawnwell::gui
