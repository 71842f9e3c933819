#pragma once

#include "gui/editor/session.hpp"

namespace spawnwell::gui {

// The file as text, for comments and for mistakes that have no field.
class TextView {
public:
    void draw(Session& session);

private:
    std::string shown_;
    std::uint64_t revision_ = 0;
    std::optional<int> wanted_cursor_;
};

} // namespace spawnwell::gui
