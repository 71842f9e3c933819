#pragma once

#include "gui/editor/session.hpp"

namespace spawnwell::gui {

// A dialog's line of text, which has the keyboard from the start.
struct AnswerBox {
    // True on Enter.
    bool draw();

    std::string text;
    bool wants_focus = true;
};

// The dialog for the session's `file_request`.
class FileBrowser {
public:
    explicit FileBrowser(Session& session) : session_(session) {}

    void begin();
    void draw();

private:
    void list(const std::filesystem::path& folder);
    void take(const std::filesystem::path& path);

    Session& session_;
    AnswerBox answer_;
    std::filesystem::path folder_;
    // Folders first, each with true.
    std::vector<std::pair<std::filesystem::path, bool>> listed_;
};

} // namespace spawnwell::gui
