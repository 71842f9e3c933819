#include "gui/editor/recovery.hpp"

#include "tools/edit/output_file.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

Recovery::Recovery(const std::filesystem::path& chapter)
    : file_(chapter.parent_path() / path_from_text(fmt::format(".{}.unsaved", path_text(chapter.filename())))) {}

std::string Recovery::restore(edit::Draft& draft) const {
    std::string text;
    if (edit::read_bytes(file_, text) || text == draft.text())
        return {};
    try {
        draft.set_text(std::move(text));
    } catch (const edit::Refusal& refusal) {
        return fmt::format("The unsaved edits in {} cannot be recovered: {}", path_text(file_.filename()),
                           refusal.what());
    }
    std::error_code ignored;
    if (std::filesystem::last_write_time(draft.file(), ignored) <= std::filesystem::last_write_time(file_, ignored))
        return "Unsaved edits were recovered. Undo gives the file as it was saved.";
    draft.undo();
    return "There are unsaved edits from before this file was last changed. Redo shows them.";
}

void Recovery::follow(const edit::Draft& draft) {
    const auto now = std::chrono::steady_clock::now();
    if (written_ == draft.revision() && draft.is_modified())
        return;
    if (!draft.is_modified()) {
        if (std::exchange(written_, {}))
            discard();
    } else if (now >= next_write_) {
        next_write_ = now + std::chrono::seconds(1);
        written_ = draft.revision();
        edit::write_file(file_, draft.text());
    }
}

void Recovery::discard() const {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
}

} // namespace spawnwell::gui
