#pragma once

#include "tools/edit/draft.hpp"

#include <chrono>

namespace spawnwell::gui {

// A hidden copy of a chapter's unsaved text, beside it. Only an editor that was killed leaves one behind.
class Recovery {
public:
    explicit Recovery(const std::filesystem::path& chapter);

    // Takes a copy that was left behind as an edit, and gives a message for the designer. Empty if there is none.
    std::string restore(edit::Draft& draft) const;
    // Call it often. It writes at most once a second, and throws if it cannot.
    void follow(const edit::Draft& draft);
    void discard() const;

private:
    std::filesystem::path file_;
    std::chrono::steady_clock::time_point next_write_;
    std::optional<std::uint64_t> written_;
};

} // namespace spawnwell::gui
