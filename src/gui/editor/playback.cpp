#include "gui/editor/playback.hpp"

#include "gui/demo/views.hpp"
#include "gui/editor/widgets.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

void draw_transport(Preview& preview) {
    if (ui::button(preview.is_playing ? "Pause" : "Play", "Space", true, 54))
        preview.is_playing = !preview.is_playing;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(72);
    if (ImGui::BeginCombo("##speed", fmt::format("\u00d7{}", preview.speed).c_str())) {
        for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
            if (ImGui::Selectable(fmt::format("\u00d7{}", speed).c_str(), speed == preview.speed))
                preview.speed = speed;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-176);
    auto seconds = static_cast<float>(to_seconds(preview.now()));
    ImGui::SliderFloat("##time", &seconds, 0, static_cast<float>(to_seconds(preview.length())), "",
                       ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::IsItemActive() && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0))
        preview.seek(from_seconds(seconds));
    ImGui::SameLine();
    const Rect space = ui::free_area();
    ui::write({space.left + 2, space.top, 102, ui::unit},
              fmt::format("{} / {}", clock_text(preview.now()), clock_text(preview.length())));
    ImGui::SetCursorScreenPos({space.right() - 66, space.top});
    sim::SimulationOptions settings = preview.settings();
    const bool is_pressed = ui::button(fmt::format("Seed {}", settings.seed),
                                       "Play with other random draws. The right button goes back to seed 1.", true, 66);
    if (is_pressed || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        settings.seed = is_pressed ? settings.seed + 1 : 1;
        preview.set_settings(std::move(settings));
    }
}

void draw_pools(const DemoState& demo) {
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

} // namespace spawnwell::gui
