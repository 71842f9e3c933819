#include "gui/editor/text_view.hpp"

#include "gui/editor/widgets.hpp"
#include "tools/edit/typed_text.hpp"

#include <imgui_internal.h>

namespace spawnwell::gui {

namespace {

int place_cursor(ImGuiInputTextCallbackData* box) {
    if (const auto cursor = std::exchange(*static_cast<std::optional<int>*>(box->UserData), {}))
        box->CursorPos = box->SelectionStart = box->SelectionEnd = std::min(*cursor, box->BufTextLen);
    return 0;
}

} // namespace

void TextView::draw(Session& session) {
    const Draft& draft = session.draft();
    if (!draft.is_text())
        return ui::wrapped(
            "This file is not in UTF-8 or UTF-16. Save it as UTF-8 in a text editor, and it is read again.");
    if (std::exchange(revision_, session.revision()) != session.revision()) {
        std::string now = edit::shown_text(draft.text());
        // A box that is being typed in keeps its own copy, which must not undo a change from elsewhere.
        if (now != shown_ && ImGui::GetActiveID() == ImGui::GetID("##text"))
            ImGui::ClearActiveID();
        shown_ = std::move(now);
    }
    if (const auto offset = std::exchange(session.wanted_offset, {})) {
        wanted_cursor_ = static_cast<int>(edit::shown_text(std::string_view(draft.text()).substr(0, *offset)).size());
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
        session.end_step();
    session.edit([typed = shown_](Draft& edited) { edited.set_text(edit::retyped(edited.text(), typed)); }, "text");
}

} // namespace spawnwell::gui
