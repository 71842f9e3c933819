#include "gui/editor/widgets.hpp"

#include "tools/internals/text.hpp"

#include <array>

namespace spawnwell::gui::ui {

void apply_theme() {
    using namespace theme;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {8, 6};
    style.FramePadding = {6, (unit - imgui::font_size) / 2};
    style.ItemSpacing = style.ItemInnerSpacing = {gap, gap};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.DisabledAlpha = 0.4F;
    const Colour chosen = raised.toward(accent, 0.3F);
    const auto colours = std::to_array<std::pair<ImGuiCol, Colour>>({
        {ImGuiCol_Text, theme::text},
        {ImGuiCol_TextDisabled, dim},
        {ImGuiCol_WindowBg, panel},
        {ImGuiCol_PopupBg, panel.toward(raised, 0.5F)},
        {ImGuiCol_Border, free_slot},
        {ImGuiCol_FrameBg, night},
        {ImGuiCol_FrameBgHovered, night.toward(raised, 0.6F)},
        {ImGuiCol_FrameBgActive, night},
        {ImGuiCol_Button, raised},
        {ImGuiCol_ButtonHovered, free_slot},
        {ImGuiCol_ButtonActive, chosen},
        {ImGuiCol_Header, chosen},
        {ImGuiCol_HeaderHovered, free_slot},
        {ImGuiCol_HeaderActive, chosen},
        {ImGuiCol_TitleBgActive, raised},
        {ImGuiCol_Separator, raised},
        {ImGuiCol_CheckMark, accent},
        {ImGuiCol_SliderGrab, accent},
        {ImGuiCol_SliderGrabActive, white},
        {ImGuiCol_ScrollbarBg, panel},
        {ImGuiCol_ScrollbarGrab, free_slot},
        {ImGuiCol_ModalWindowDimBg, night.faded(0.7F)},
    });
    for (const auto& [use, colour] : colours)
        style.Colors[use] = {colour.red / 255, colour.green / 255, colour.blue / 255, colour.alpha};
}

ImU32 ink(Colour colour) {
    return ImGui::GetColorU32({colour.red / 255, colour.green / 255, colour.blue / 255, colour.alpha});
}

Rect free_area() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    return {corner.x, corner.y, std::max(size.x, 1.F), std::max(size.y, 1.F)};
}

std::string label(std::string_view text) {
    std::string shown = printable(text);
    // ImGui hides what follows two number signs. A sharp looks much the same.
    for (std::size_t at = 0; (at = shown.find("##", at)) != std::string::npos;)
        shown.replace(at, 1, "\u266F");
    return shown;
}

void text(std::string_view text, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, ink(colour));
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void wrapped(std::string_view text, Colour colour) {
    ImGui::PushTextWrapPos();
    ui::text(text, colour);
    ImGui::PopTextWrapPos();
}

void help(std::string_view text, Colour colour) {
    imgui::push_small_font();
    wrapped(text, colour);
    ImGui::PopFont();
}

void tip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(360);
    ui::text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(std::string_view text, std::string_view hint, bool is_enabled, float width) {
    ImGui::BeginDisabled(!is_enabled);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width > 0 ? 0.F : 8.F, ImGui::GetStyle().FramePadding.y});
    const bool is_pressed = ImGui::Button(label(text).c_str(), {width, 0});
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
    tip(hint);
    return is_pressed;
}

void fill(Rect area, Colour colour, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled({area.left, area.top}, {area.right(), area.bottom()}, ink(colour),
                                              rounding);
}

void line(Vec2 from, Vec2 to, Colour colour, float thickness) {
    ImGui::GetWindowDrawList()->AddLine(point(from), point(to), ink(colour), thickness);
}

void write(Rect area, std::string_view text, Colour colour, bool is_small) {
    const std::string shown = printable(text);
    if (is_small)
        imgui::push_small_font();
    ImGui::PushStyleColor(ImGuiCol_Text, ink(colour));
    imgui::write_clipped({std::floor(area.left), std::floor(area.centre().y - ImGui::GetFontSize() / 2)},
                         {area.right(), area.bottom() + gap}, shown);
    ImGui::PopStyleColor();
    if (is_small)
        ImGui::PopFont();
}

Panel::Panel(const char* name, Rect area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({area.left, area.top});
    ImGui::SetNextWindowSize({std::max(area.width, 1.F), std::max(area.height, 1.F)});
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
}

} // namespace spawnwell::gui::ui
