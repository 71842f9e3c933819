#pragma once

#include "gui/common/window_event.hpp"
#include "gui/demo/screen.hpp"

#include <set>

namespace spawnwell::gui {

// Turns the window's events into commands and steering.
class Input {
public:
    std::optional<Command> take(const WindowEvent& event, const Screen& screen);

    // Where the keys or the mouse send a player who stands at `player`, if anywhere.
    [[nodiscard]] std::optional<Vec2> steering(Vec2 player, const Screen& screen) const;
    [[nodiscard]] std::optional<Vec2> pointer() const { return pointer_; }

private:
    std::set<KeyCode> held_;
    std::optional<Vec2> pointer_;
    bool follows_pointer_ = false;
};

} // namespace spawnwell::gui
