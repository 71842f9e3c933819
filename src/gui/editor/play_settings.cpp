#include "gui/editor/play_settings.hpp"

#include "gui/editor/widgets.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

constexpr float slider_width = 112;
constexpr std::size_t most_variables = 12;

// With its text on it. The right button gives it its default.
bool slider(std::string_view text, std::string_view hint, std::int64_t& number, std::int64_t least, std::int64_t most,
            std::int64_t usual) {
    const float edge = ui::free_area().right();
    if (ImGui::GetItemRectMax().x + ui::gap + slider_width <= edge)
        ImGui::SameLine();
    const Rect space = ui::free_area();
    const std::int64_t before = number;
    ImGui::SetNextItemWidth(slider_width);
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, ui::ink(theme::accent.faded(0.35F)));
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, ui::ink(theme::accent.faded(0.6F)));
    ImGui::SliderScalar("##slider", ImGuiDataType_S64, &number, &least, &most, "",
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor(2);
    number = ImGui::IsItemClicked(ImGuiMouseButton_Right) ? usual : number;
    ui::tip(fmt::format("{} It is for the preview alone. The right button resets it.", hint));
    ui::write({space.left + 6, space.top, slider_width - 10, ui::unit}, text,
              number == usual ? theme::text : theme::grown, true);
    return number != before;
}

bool set_strength(const Chapter& chapter, sim::SimulationOptions& settings) {
    if (chapter.arena) {
        std::int64_t tenths = std::llround(settings.strength * 10);
        const bool has_changed = slider(fmt::format("Player {}%", tenths * 10),
                                        "The damage of the towers and the player.", tenths, 0, 30, 10);
        settings.strength = static_cast<double>(tenths) / 10;
        return has_changed;
    }
    // Ten steps make ten times as much.
    std::int64_t step = settings.dps ? std::llround(std::log10(*settings.dps) * 10) - 6 : 0;
    const bool has_changed =
        slider(settings.dps ? fmt::format("Player {:g} hp/s", *settings.dps) : "Player: lifetimes",
               "The damage that the player deals in a second, in place of lifetimes. Every prefab needs hp for it.",
               step, 0, 34, 0);
    settings.dps =
        step > 0 ? std::optional(std::round(std::pow(10, static_cast<double>(step + 6) / 10))) : std::nullopt;
    return has_changed;
}

} // namespace

void draw_play_settings(Preview& preview) {
    const Chapter* chapter = preview.chapter();
    if (chapter == nullptr)
        return;
    sim::SimulationOptions settings = preview.settings();
    bool has_changed = set_strength(*chapter, settings);
    for (const Variable& variable :
         std::span(chapter->variables).first(std::min(chapter->variables.size(), most_variables))) {
        const ui::IdScope id(variable.name);
        auto setting = std::find_if(settings.variables.begin(), settings.variables.end(),
                                    [&](const sim::VariableSetting& one) { return one.name == variable.name; });
        std::int64_t number = setting != settings.variables.end() ? setting->number : variable.initial.value;
        if (!slider(fmt::format("{} {}", variable.name, number), "A variable that the game sets.", number,
                    variable.min.value, variable.max.value, variable.initial.value))
            continue;
        has_changed = true;
        if (setting == settings.variables.end())
            setting = settings.variables.insert(setting, {variable.name});
        setting->number = number;
    }
    if (has_changed)
        preview.set_settings(std::move(settings));
}

} // namespace spawnwell::gui
