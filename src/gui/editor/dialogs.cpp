#include "gui/editor/dialogs.hpp"

#include "gui/editor/widgets.hpp"
#include "tools/internals/reader.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace fs = std::filesystem;
using Question = Session::Question;

void Dialogs::draw() {
    if (std::exchange(asked_, session_.question()) != session_.question() && asked_ != Question::none)
        begin_question();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 4}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({460, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14, 12});
    const bool is_open =
        ImGui::BeginPopupModal("question", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!is_open)
        return;
    const std::string name = in_quotes(path_text(session_.draft().file().filename()));
    if (asked_ == Question::none)
        ImGui::CloseCurrentPopup();
    else if (asked_ == Question::unsaved)
        choose(name + " has edits that are not saved.", "Save", "Discard them");
    else if (asked_ == Question::changed_on_disk)
        choose(name + " has changed on the disk since you opened it. Saving would overwrite that change.", "Overwrite",
               "Read it again");
    else if (asked_ == Question::shared_rename)
        confirm_rename();
    else if (asked_ == Question::open)
        browse();
    else
        ask_name(asked_ == Question::new_name ? "The new chapter's name:"
                                              : fmt::format("The name of the copy of {}:", name));
    ImGui::SameLine();
    if (ui::button("Cancel") || imgui::is_pressed(KeyCode::Escape))
        session_.ask(Question::none);
    if (session_.message.is_failure)
        ui::wrapped(session_.message.text, theme::danger);
    ImGui::EndPopup();
}

void Dialogs::begin_question() {
    ImGui::OpenPopup("question");
    session_.message = {};
    wants_focus_ = true;
    folder_ = session_.draft().file().parent_path();
    if (asked_ == Question::open)
        return list_folder();
    const auto files = session_.chapters();
    std::size_t number = files.size();
    do
        answer_ = fmt::format("chapter{}", ++number);
    while (std::find(files.begin(), files.end(), folder_ / (answer_ + ".json")) != files.end());
}

void Dialogs::choose(std::string_view text, std::string_view save, std::string_view discard) {
    ui::wrapped(text);
    ImGui::Spacing();
    if (ui::button(save))
        session_.later([this] { session_.save_and_go_on(); });
    ImGui::SameLine();
    if (ui::button(discard))
        session_.later([this] { session_.discard_and_go_on(); });
}

void Dialogs::confirm_rename() {
    ui::wrapped(session_.rename_question());
    ImGui::Spacing();
    if (ui::button("Rename in all"))
        session_.later([this] { session_.go_on(); });
}

// True on Enter.
bool Dialogs::answer_box() {
    if (std::exchange(wants_focus_, false))
        imgui::focus_next_item();
    ImGui::SetNextItemWidth(-1);
    return wants_focus_ = ImGui::InputText("##answer", &answer_,
                                           ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

void Dialogs::ask_name(std::string_view text) {
    ui::wrapped(text);
    const bool is_entered = answer_box();
    if (ui::button("Create") || is_entered)
        session_.later([this] { session_.create(answer_); });
}

void Dialogs::browse() {
    ui::text("A chapter, or a folder of them:");
    const bool is_entered = answer_box();
    ImGui::BeginChild("files", {0, 260}, true);
    ui::visible_rows(listed_.size(), ui::unit, [this](std::size_t place) {
        const auto& [path, is_folder] = listed_[place];
        const Rect space = ui::free_area();
        if (ImGui::Selectable("##file", false, imgui::keeps_popup_open, {0, ui::unit})) {
            session_.later([this, chosen = listed_[place]] {
                if (!chosen.second)
                    return session_.open(chosen.first);
                folder_ = chosen.first.lexically_normal();
                list_folder();
            });
        }
        ui::write({space.left, space.top, space.width, ui::unit},
                  fmt::format("{}{}", path_text(path.filename()), is_folder ? "/" : ""),
                  is_folder ? theme::accent : theme::text);
    });
    ImGui::EndChild();
    if (ui::button("Open") || is_entered)
        session_.later([this] { session_.open(folder_ / path_from_text(answer_)); });
}

void Dialogs::list_folder() {
    answer_ = path_text(folder_);
    listed_.assign(1, {folder_ / "..", true});
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (std::error_code ignored;
            entry->is_directory(ignored) && !path_text(entry->path().filename()).starts_with('.'))
            listed_.emplace_back(entry->path(), true);
    }
    std::sort(listed_.begin() + 1, listed_.end());
    for (fs::path& file : edit::json_files(folder_, error))
        listed_.emplace_back(std::move(file), false);
}

} // namespace spawnwell::gui
