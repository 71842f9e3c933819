#pragma once

#include "gui/editor/preview.hpp"

namespace spawnwell::gui {

// The stretch of time that the timeline and the graphs show, and its ruler.
class TimeAxis {
public:
    static constexpr float label_width = 138;

    explicit TimeAxis(Preview& preview) : preview_(preview) {}

    // Call it first in each frame: it lays out the axis.
    void draw_ruler();
    // Grid lines, and the preview's moment, over the height of the present window.
    void draw_grid() const;
    void draw_playhead() const;
    // For the item before it: Ctrl and the wheel zoom, and the right button pans.
    void zoom_and_pan();
    // The left button moves the preview.
    void scrub();

    [[nodiscard]] float left() const { return left_; }
    [[nodiscard]] float right() const { return left_ + width_; }
    // It stays near the axis, however far off the time is.
    [[nodiscard]] float x_of(Time time) const;
    [[nodiscard]] Time time_at(float x) const;
    [[nodiscard]] double seconds_in(float pixels) const { return pixels / width_ * span_; }

private:
    void zoom(double factor, float about_x);
    [[nodiscard]] double tick() const;

    Preview& preview_;
    float left_ = 0;
    float width_ = 1;
    double start_ = 0;
    double span_ = 1;
    // Until it is zoomed, it follows the run's length.
    bool is_zoomed_ = false;
    Time last_now_{};
};

} // namespace spawnwell::gui
