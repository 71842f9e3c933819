#pragma once

#include "gui/editor/session.hpp"

namespace spawnwell::gui {

// Puts the session's question, if it has one.
class Dialogs {
public:
    explicit Dialogs(Session& session) : session_(session) {}

    void draw();

private:
    void begin_question();
    void choose(std::string_view text, std::string_view save, std::string_view discard);
    void confirm_rename();
    void ask_name(std::string_view text);
    void browse();
    void list_folder();
    bool answer_box();

    Session& session_;
    Session::Question asked_ = Session::Question::none;
    std::string answer_;
    bool wants_focus_ = false;
    std::filesystem::path folder_;
    // Folders first, each with true.
    std::vector<std::pair<std::filesystem::path, bool>> listed_;
};

} // namespace spawnwell::gui
