#pragma once

#include "gui/editor/session.hpp"
#include "gui/editor/widgets.hpp"

namespace spawnwell::gui {

// The file as text, for comments and for mistakes that have no field. The open page's lines are marked.
class TextView {
public:
    explicit TextView(Session& session) : session_(session) {}

    void draw();

private:
    void follow_text();
    void draw_box();
    void draw_margin(Rect margin, float scroll) const;
    // Counts from 0.
    [[nodiscard]] std::size_t line_at(std::size_t offset) const;

    Session& session_;
    std::string shown_;
    // Where each line begins in the draft's text.
    std::vector<std::size_t> line_starts_;
    std::uint64_t revision_ = 0;
    std::optional<int> wanted_cursor_;
    // The box takes a frame to learn how long its text is.
    int frames_to_scroll_ = 0;
};

} // namespace spawnwell::gui
