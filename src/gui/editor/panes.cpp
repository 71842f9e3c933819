#include "gui/editor/panes.hpp"

#include "gui/editor/widgets.hpp"

namespace spawnwell::gui {

namespace {

constexpr float border_width = 5;

std::optional<Vec2> dragged_border(const char* name, Rect area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    const ui::Panel panel(name, area, ui::fixed);
    ImGui::PopStyleVar();
    return ui::border("border", area);
}

} // namespace

void Panes::lay_out(Rect body, bool has_findings, bool has_large_stage) {
    outline = {body.left, body.top, std::floor(std::min(outline_width_, body.width / 3)), body.height};
    if (const auto to = dragged_border("outline's border", {outline.right(), body.top, border_width, body.height}))
        outline_width_ = std::max(to->x - body.left, 60.F);
    const Rect rest{outline.right() + border_width, body.top, body.width - outline.width - border_width, body.height};
    stage = rest;
    if (has_large_stage)
        return;

    const float below = has_findings ? std::floor(std::min(findings_height_, body.height / 2)) : 27;
    page = {rest.left, rest.top, std::floor(rest.width * page_share_),
            rest.height - below - (has_findings ? border_width : 1)};
    findings = {page.left, rest.bottom() - below, page.width, below};
    if (const auto to = has_findings
                            ? dragged_border("findings' border", {page.left, page.bottom(), page.width, border_width})
                            : std::nullopt)
        findings_height_ = std::max(rest.bottom() - to->y, 27.F);
    if (const auto to = dragged_border("page's border", {page.right(), rest.top, border_width, rest.height}))
        page_share_ = std::clamp((to->x - rest.left) / rest.width, 0.15F, 0.85F);

    stage = {page.right() + border_width, rest.top, rest.width - page.width - border_width,
             std::floor(rest.height * stage_share_)};
    charts = {stage.left, stage.bottom() + border_width, stage.width, rest.height - stage.height - border_width};
    if (const auto to = dragged_border("stage's border", {stage.left, stage.bottom(), stage.width, border_width}))
        stage_share_ = std::clamp((to->y - rest.top) / rest.height, 0.15F, 0.9F);
}

} // namespace spawnwell::gui
