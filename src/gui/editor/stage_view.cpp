#include "gui/editor/stage_view.hpp"

#include "gui/demo/views.hpp"
#include "gui/editor/widgets.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

constexpr float transport_height = 33;
constexpr float pools_width = 168;
constexpr float grab_radius = 12;

} // namespace

void StageView::draw(sf::RenderTarget& target, Rect area) {
    const Rect stage{area.left, area.top, std::max(area.width - pools_width, 1.F),
                     std::max(area.height - transport_height, 1.F)};
    if (preview_.demo() != nullptr)
        draw_battle(target, stage);
    {
        const ui::Panel panel("stage", stage,
                              ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                                  ImGuiWindowFlags_NoScrollWithMouse);
        if (preview_.demo() != nullptr && preview_.is_sound())
            drag_points(stage);
        draw_notice(stage);
    }
    {
        const ui::Panel panel("pools", {stage.right(), area.top, pools_width, stage.height});
        if (preview_.demo() != nullptr)
            draw_pools();
    }
    const ui::Panel panel("transport", {area.left, stage.bottom(), area.width, transport_height},
                          ImGuiWindowFlags_NoScrollbar);
    draw_transport();
}

void StageView::draw_battle(sf::RenderTarget& target, Rect stage) {
    if (!dragged_)
        world_ = fit_field(*preview_.demo(), stage);
    const sf::Vector2f size(target.getSize());
    sf::View view(to_sfml(stage));
    view.setViewport(
        to_sfml(Rect{stage.left / size.x, stage.top / size.y, stage.width / size.x, stage.height / size.y}));
    target.setView(view);
    std::vector<Hotspot> unused;
    draw_field({*preview_.demo(), canvas_, {-1, -1}, unused}, target, stage, world_);
}

void StageView::drag_points(Rect stage) {
    ImGui::SetCursorScreenPos({stage.left, stage.top});
    ImGui::InvisibleButton("field", {stage.width, stage.height});
    const Vec2 mouse = ui::point(ImGui::GetMousePos());
    const Point* nearest = nullptr;
    float least = grab_radius;
    for (const Point& point : session_.draft().result()->points) {
        const Vec2 at = world_.apply(sim::flat(point.position));
        const bool is_chosen = session_.page() == KeyPath{"points", point.name};
        ImGui::GetWindowDrawList()->AddCircleFilled(ui::point(at), is_chosen ? 5.F : 3.5F,
                                                    ui::ink(is_chosen ? theme::grown : theme::white.faded(0.8F)));
        if (length(at - mouse) < least && ImGui::IsItemHovered()) {
            least = length(at - mouse);
            nearest = &point;
        }
    }
    if (nearest != nullptr && !dragged_) {
        ImGui::GetWindowDrawList()->AddCircle(ui::point(world_.apply(sim::flat(nearest->position))), 9,
                                              ui::ink(theme::white));
        ui::tip(fmt::format("{}: drag to move it", printable(nearest->name)));
    }
    if (nearest != nullptr && ImGui::IsItemActivated()) {
        dragged_ = nearest->name;
        drag_start_ = nearest->position;
        session_.show(KeyPath{"points", nearest->name});
    }
    if (!ImGui::IsItemActive())
        dragged_.reset();
    if (!dragged_ || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3))
        return;
    // As many decimals as a pixel is worth.
    const double scale = std::pow(10, std::clamp(std::ceil(std::log10(world_.zoom)), 0.F, 3.F));
    const Vec2 moved = ui::point(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 3)) * (1 / world_.zoom);
    const std::array to{std::round((drag_start_.x + moved.x) * scale) / scale,
                        std::round((drag_start_.y + moved.y) * scale) / scale};
    session_.edit(
        [path = KeyPath{"points", *dragged_, "position"}, to](Draft& draft) {
            for (std::size_t axis = 0; axis < to.size(); ++axis) {
                if (const Node* now = draft.find(path / axis); now == nullptr || now->number != to[axis])
                    draft.set(path / axis, number_text(to[axis] + 0.0));
            }
        },
        "drag");
}

void StageView::draw_notice(Rect stage) const {
    std::string text;
    const sim::ChapterReport* run = preview_.charts() != nullptr ? &preview_.charts()->run.report : nullptr;
    if (!preview_.is_sound())
        text = preview_.demo() != nullptr ? "The chapter has errors. This is its last sound state."
                                          : "It plays once its errors are mended.";
    else if (run != nullptr && run->has_failed())
        text = !run->errors.empty() ? fmt::format("It stops: {}", run->errors.front().message)
                                    : fmt::format("It is stuck at {}: {}", clock_text(run->time),
                                                  run->waits.empty() ? "" : run->waits.back());
    if (text.empty())
        return;
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, stage.width - 16).y + 12;
    ui::fill({stage.left, stage.top, stage.width, height}, theme::night.toward(theme::danger, 0.25F).faded(0.92F));
    ImGui::SetCursorScreenPos({stage.left + 8, stage.top + 6});
    ui::wrapped(text);
}

void StageView::draw_pools() const {
    const DemoState& demo = *preview_.demo();
    const Scheduler& scheduler = demo.scheduler();
    ui::text(fmt::format("{} alive{}", scheduler.tally().alive,
                         scheduler.wave_number() > 0 ? fmt::format(", wave {}", scheduler.wave_number()) : ""));
    std::vector<PrefabId> pools = demo.pools();
    std::sort(pools.begin(), pools.end(),
              [&](PrefabId a, PrefabId b) { return scheduler.table().name(a) < scheduler.table().name(b); });
    constexpr float height = 43;
    ui::visible_rows(pools.size(), height, [&](std::size_t place) {
        const PoolCounts counts = scheduler.table().counts(pools[place]);
        const std::size_t size = scheduler.table().options(pools[place]).size;
        const Rect space = ui::free_area();
        const auto share = [&](std::size_t objects) {
            return space.width * static_cast<float>(objects) /
                   static_cast<float>(std::max<std::size_t>({size + counts.grown, counts.active, 1}));
        };
        ui::write({space.left, space.top + 2, space.width, 15}, scheduler.table().pool_name(pools[place]));
        ui::fill({space.left, space.top + 19, space.width, 6},
                 counts.grown > 0 ? theme::grown.faded(0.35F) : theme::free_slot);
        ui::fill({space.left, space.top + 19, share(size), 6}, theme::free_slot);
        ui::fill({space.left, space.top + 19, share(counts.active), 6}, theme::grown);
        ui::fill({space.left, space.top + 19, share(std::min(counts.active, size)), 6}, theme::in_use);
        ui::write({space.left, space.top + 27, space.width, 13},
                  fmt::format("{} of {}{}", counts.active, size,
                              counts.grown > 0 ? fmt::format(", grew by {}", counts.grown) : ""),
                  counts.grown > 0 ? theme::grown : theme::dim, true);
        ImGui::Dummy({1, height});
    });
}

void StageView::draw_transport() {
    if (ui::button(preview_.is_playing ? "Pause" : "Play", "Space", true, 54))
        preview_.is_playing = !preview_.is_playing;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(72);
    if (ImGui::BeginCombo("##speed", fmt::format("\u00d7{}", preview_.speed).c_str())) {
        for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
            if (ImGui::Selectable(fmt::format("\u00d7{}", speed).c_str(), speed == preview_.speed))
                preview_.speed = speed;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-pools_width);
    auto seconds = static_cast<float>(to_seconds(preview_.now()));
    ImGui::SliderFloat("##time", &seconds, 0, static_cast<float>(to_seconds(preview_.length())), "",
                       ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::IsItemActive() && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0))
        preview_.seek(from_seconds(seconds));
    ImGui::SameLine();
    const Rect space = ui::free_area();
    ui::write({space.left + 2, space.top, 94, ui::unit},
              fmt::format("{} / {}", clock_text(preview_.now()), clock_text(preview_.length())));
    ImGui::SetCursorScreenPos({space.right() - 66, space.top});
    if (ui::button(fmt::format("Seed {}", preview_.seed()),
                   "Play with other random draws. The right button goes back to seed 1.", true, 66))
        preview_.set_seed(preview_.seed() + 1);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
        preview_.set_seed(1);
}

} // namespace spawnwell::gui
