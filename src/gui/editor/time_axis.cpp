#include "gui/editor/time_axis.hpp"

#include "gui/demo/views.hpp"
#include "gui/editor/widgets.hpp"

namespace spawnwell::gui {

namespace {

constexpr double least_span = 2;

} // namespace

float TimeAxis::x_of(Time time) const {
    return left_ + width_ * static_cast<float>(std::clamp((to_seconds(time) - start_) / span_, -1.0, 2.0));
}

Time TimeAxis::time_at(float x) const {
    return from_seconds(std::max(start_ + seconds_in(x - left_), 0.0));
}

double TimeAxis::tick() const {
    constexpr std::array ticks{1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 1200.};
    return *std::find_if(ticks.begin(), ticks.end() - 1, [this](double seconds) { return seconds >= seconds_in(44); });
}

void TimeAxis::zoom(double factor, float about_x) {
    const double before = seconds_in(about_x - left_);
    span_ = std::clamp(span_ * factor, least_span, std::max(to_seconds(preview_.length()) * 2, least_span));
    start_ += before - seconds_in(about_x - left_);
    is_zoomed_ = true;
}

void TimeAxis::draw_ruler() {
    const Rect space = ui::free_area();
    left_ = space.left + label_width;
    width_ = std::max(space.width - label_width - ImGui::GetStyle().ScrollbarSize, 1.F);
    const float about = std::clamp(x_of(preview_.now()), left(), right());
    for (const double factor : {2.0, 0.5}) {
        if (ui::sign_button(factor > 1 ? "\u2212" : "+",
                            "Zoom. Ctrl and the wheel zoom too, and the right button pans."))
            zoom(factor, about);
        ImGui::SameLine();
    }
    if (ui::button("Fit", {}, is_zoomed_))
        is_zoomed_ = false;

    const double length = std::max(to_seconds(preview_.length()) * 1.02, least_span);
    if (!is_zoomed_)
        span_ = length;
    const double now = to_seconds(preview_.now());
    if (std::exchange(last_now_, preview_.now()) != preview_.now() && (now < start_ || now > start_ + span_) &&
        !ImGui::IsMouseDown(ImGuiMouseButton_Right))
        start_ = now - span_ / 10;
    start_ = std::clamp(start_, 0.0, std::max(length - span_, 0.0));

    ImGui::SetCursorScreenPos({left_, space.top});
    ImGui::InvisibleButton("ruler", {width_, ui::unit});
    scrub();
    zoom_and_pan();
    for (auto mark = static_cast<int>(std::ceil(start_ / tick())); mark * tick() <= start_ + span_; ++mark) {
        const Time time = from_seconds(mark * tick());
        ui::fill({x_of(time), space.top + 4, 1, ui::unit}, theme::free_slot);
        if (x_of(time) + 38 < space.right())
            ui::write({x_of(time) + 3, space.top, 40, ui::unit}, clock_text(time), theme::dim, true);
    }
    const ui::Clip clip({left(), ImGui::GetItemRectMin().y, right() - left() + 1, ImGui::GetWindowHeight()});
    draw_playhead();
}

void TimeAxis::draw_grid() const {
    for (auto mark = static_cast<int>(std::ceil(start_ / tick())); mark * tick() <= start_ + span_; ++mark)
        ui::fill({x_of(from_seconds(mark * tick())), ImGui::GetWindowPos().y, 1, ImGui::GetWindowHeight()},
                 theme::raised);
}

void TimeAxis::draw_playhead() const {
    if (const float x = x_of(preview_.now()); x >= left() && x <= right())
        ui::fill({x, ImGui::GetWindowPos().y, 1, ImGui::GetWindowHeight()}, theme::white.faded(0.8F));
}

void TimeAxis::zoom_and_pan() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsItemHovered())
        return;
    if (io.KeyCtrl && io.MouseWheel != 0)
        zoom(std::pow(0.8, io.MouseWheel), io.MousePos.x);
    start_ -= seconds_in(io.MouseWheelH * 40 + (ImGui::IsMouseDown(ImGuiMouseButton_Right) ? io.MouseDelta.x : 0));
}

void TimeAxis::scrub() {
    if (ImGui::IsItemActive() && ImGui::GetIO().MouseClickedPos[0].x >= left() &&
        (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0))
        preview_.seek(time_at(std::clamp(ImGui::GetMousePos().x, left(), right())));
}

} // namespace spawnwell::gui
