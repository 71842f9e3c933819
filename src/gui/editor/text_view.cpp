#include "gui/editor/text_view.hpp"

#include "gui/editor/widgets.hpp"
#include "tools/edit/typed_text.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

namespace spawnwell::gui {

namespace {

int place_cursor(ImGuiInputTextCallbackData* box) {
    if (const auto cursor = std::exchange(*static_cast<std::optional<int>*>(box->UserData), {}))
        box->CursorPos = box->SelectionStart = box->SelectionEnd = std::min(*cursor, box->BufTextLen);
    return 0;
}

// The bytes of the marked value in this file, or else of the nearest that holds it.
std::optional<std::pair<std::size_t, std::size_t>> marked_bytes(const Session& session) {
    for (KeyPath path = session.marked(); session.draft().root() != nullptr && !path.empty(); path.pop_back()) {
        if (const Node* node = edit::find_node(&session.draft().written(), path))
            return std::pair(node->place.offset, node->end - 1);
    }
    return {};
}

} // namespace

void TextView::draw() {
    if (!session_.draft().is_text())
        return ui::wrapped(
            "This file is not in UTF-8 or UTF-16. Save it as UTF-8 in a text editor, and it is read again.");
    if (std::exchange(revision_, session_.revision()) != session_.revision())
        follow_text();
    if (std::exchange(session_.wanted_field, {}))
        frames_to_scroll_ = 2;
    imgui::push_fixed_width_font();
    const Rect space = ui::free_area();
    const Rect margin{space.left, space.top, ui::width_of(fmt::to_string(line_starts_.size() * 10)) + 4, space.height};
    ImGui::SetCursorScreenPos({margin.right(), space.top});
    draw_box();
    const auto marked = marked_bytes(session_);
    if (frames_to_scroll_ > 0 && marked)
        imgui::scroll_last_box(
            std::max(static_cast<float>(line_at(marked->first)) * ImGui::GetFontSize() - space.height / 4, 0.F));
    frames_to_scroll_ = std::max(frames_to_scroll_ - 1, 0);
    draw_margin(margin, imgui::scroll_of_last_box());
    ImGui::PopFont();
}

void TextView::follow_text() {
    const std::string& text = session_.draft().text();
    std::string now = edit::shown_text(text);
    // A box that is being typed in keeps its own copy, which must not undo a change from elsewhere.
    if (now != shown_ && ImGui::GetActiveID() == ImGui::GetID("##text"))
        ImGui::ClearActiveID();
    shown_ = std::move(now);
    imgui::want_letters(shown_);
    line_starts_.assign(1, 0);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
            line_starts_.push_back(i + 1);
    }
}

std::size_t TextView::line_at(std::size_t offset) const {
    return static_cast<std::size_t>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                                    line_starts_.begin() - 1);
}

void TextView::draw_box() {
    if (const auto offset = std::exchange(session_.wanted_offset, {})) {
        wanted_cursor_ =
            static_cast<int>(edit::shown_text(std::string_view(session_.draft().text()).substr(0, *offset)).size());
        imgui::focus_next_item();
    }
    // The box itself would answer Esc by putting back the text that it began with.
    if (imgui::is_pressed(KeyCode::Escape) && ImGui::GetActiveID() == ImGui::GetID("##text"))
        ImGui::ClearActiveID();
    constexpr ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_CallbackAlways;
    if (!ImGui::InputTextMultiline("##text", &shown_, {-1, -1}, flags, place_cursor, &wanted_cursor_))
        return;
    if (imgui::is_down(KeyCode::Enter))
        session_.end_step();
    session_.edit([typed = shown_](Draft& edited) { edited.set_text(edit::retyped(edited.text(), typed)); }, "text");
}

void TextView::draw_margin(Rect margin, float scroll) const {
    const ui::Clip clip(margin);
    const float height = ImGui::GetFontSize();
    const float top = margin.top + ImGui::GetStyle().FramePadding.y - scroll;
    const auto marked = marked_bytes(session_);
    for (auto line = static_cast<std::size_t>(scroll / height); line < line_starts_.size(); ++line) {
        const Rect area{margin.left, top + static_cast<float>(line) * height, margin.width, height};
        if (area.top > margin.bottom())
            break;
        const bool is_marked = marked && line >= line_at(marked->first) && line <= line_at(marked->second);
        if (is_marked)
            ui::fill(area, theme::accent.faded(0.3F));
        Colour colour = is_marked ? theme::text : theme::dim.faded(0.7F);
        // Errors come first.
        for (const Finding& finding : session_.findings()) {
            if (finding.place.file == 0 && finding.diagnostic.line == line + 1) {
                colour = finding.diagnostic.severity == Severity::error ? theme::danger : theme::grown;
                break;
            }
        }
        ui::write_right({area.left, area.top, area.width - 6, area.height}, fmt::to_string(line + 1), colour);
    }
}

} // namespace spawnwell::gui
