#pragma once

#include "gui/editor/time_axis.hpp"

#include <set>

namespace spawnwell::gui {

// A row for each wave and spawner, with a bar for each of its turns. Dragging a bar changes its delay.
class Timeline {
public:
    Timeline(Session& session, Preview& preview, TimeAxis& axis) : session_(session), preview_(preview), axis_(axis) {}

    void draw();

private:
    struct Row {
        KeyPath page;
        std::string title;
        // A wave's turns are here too, as if it spawned from their start to their end.
        std::vector<analysis::Activity> bars;
        // Null for a wave.
        const Spawner* spawner = nullptr;
        // The rows of the spawners in its own list.
        std::size_t first_sibling = 0;
        std::size_t siblings = 0;
    };

    void find_rows();
    void find_lines();
    void bring_into_view();
    void draw_row(std::size_t place);
    void draw_bars(std::size_t place, Rect area, float shift) const;
    void draw_waits(std::size_t place, Rect area, const analysis::Activity& bar, float shift) const;
    // Gives how far the row's bars are being dragged.
    float drag(std::size_t place);

    Session& session_;
    Preview& preview_;
    TimeAxis& axis_;
    std::vector<Row> rows_;
    // The rows that are not folded away.
    std::vector<std::size_t> lines_;
    std::set<std::size_t> folded_waves_;
    std::uint64_t charts_number_ = 0;
    std::optional<std::size_t> dragged_;
    KeyPath page_;
};

} // namespace spawnwell::gui
