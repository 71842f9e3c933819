#pragma once

#include "gui/editor/file_browser.hpp"

namespace spawnwell::gui {

// Puts the session's question, if it has one.
class Dialogs {
public:
    explicit Dialogs(Session& session) : session_(session), browser_(session) {}

    void draw();

private:
    void begin_question();
    void draw_question();
    void choose(std::string_view text, std::string_view save, std::string_view discard);
    void ask_name(std::string_view text);
    void choose_pattern();

    Session& session_;
    Session::Question asked_ = Session::Question::none;
    AnswerBox name_;
    // Each with its title.
    std::vector<std::pair<Pattern, std::string>> patterns_;
    std::size_t pattern_ = 0;
    FileBrowser browser_;
};

} // namespace spawnwell::gui
