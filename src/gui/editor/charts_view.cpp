#include "gui/editor/charts_view.hpp"

#include "gui/editor/graphs.hpp"
#include "gui/editor/playback.hpp"
#include "gui/editor/widgets.hpp"

namespace spawnwell::gui {

void ChartsView::draw() {
    for (const auto& [tab, name] :
         {std::pair(Tab::balance, "Balance"), std::pair(Tab::timeline, "Timeline"), std::pair(Tab::pools, "Pools")})
        tab_ = ui::tab_button(name, tab == tab_) ? tab : tab_;
    ImGui::NewLine();
    if (tab_ == Tab::balance) {
        balance_.draw();
    } else if (tab_ == Tab::timeline && preview_.charts() != nullptr) {
        draw_timeline_and_graphs();
    } else if (tab_ == Tab::pools && preview_.demo() != nullptr) {
        ImGui::BeginChild("pools");
        draw_pools(*preview_.demo());
        ImGui::EndChild();
    }
}

void ChartsView::draw_timeline_and_graphs() {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, preview_.is_sound() ? 1.F : 0.65F);
    axis_.draw_ruler();
    const Rect space = ui::free_area();
    ImGui::BeginChild("timeline", {0, std::max(std::floor(space.height * timeline_share_), 1.F)});
    timeline_.draw();
    ImGui::EndChild();
    if (const auto to = ui::border("border", {space.left, ui::free_area().top - 2, space.width, 5}))
        timeline_share_ = std::clamp((to->y - space.top) / space.height, 0.1F, 0.9F);
    ImGui::BeginChild("graphs");
    draw_graphs(preview_.charts()->run, axis_);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

} // namespace spawnwell::gui
