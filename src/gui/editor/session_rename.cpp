#include "gui/editor/session.hpp"
#include "tools/edit/edit_lock.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

void Session::rename(const KeyPath& path, const std::string& name) {
    std::vector<edit::Rewrite> rewrites = edit::rewrites_for_rename(*draft_, path, name);
    const auto rename_here = [this, path, name] {
        draft_->rename(path, name);
        if (page_ == path)
            show(edit::parent_of(path) / name);
    };
    if (rewrites.empty())
        return rename_here();

    constexpr std::size_t most_listed = 6;
    std::string files;
    for (std::size_t i = 0; i < std::min(rewrites.size(), most_listed); ++i)
        files += fmt::format("{}{}", i > 0 ? ", " : "", printable(path_text(rewrites[i].file.filename())));
    std::string question =
        fmt::format("{} is also used in {}{}. Rename it to {} in all of them, and save them with this file?",
                    in_quotes(path.back().key), files,
                    rewrites.size() > most_listed ? fmt::format(" and {} more", rewrites.size() - most_listed) : "",
                    in_quotes(name));
    confirm(std::move(question), "Rename in all", [this, rename_here, rewrites = std::move(rewrites)] {
        SharedRename step{draft_->file(), draft_->text(), {}, rewrites};
        draft_->change([&] {
            rename_here();
            write_with(step.rewrites, false);
        });
        step.after = draft_->text();
        shared_renames_.push_back(std::move(step));
        message = {"Renamed in all files, and saved. Undo takes it back in all."};
    });
}

void Session::write_with(std::vector<edit::Rewrite> rewrites, bool is_undone) {
    const edit::EditLock lock(draft_->file());
    if (draft_->changed_on_disk())
        throw edit::Refusal("this file has changed on the disk, so no file was written; save it first");
    edit::Rewrite own{draft_->file(), {}, draft_->bytes()};
    edit::read_bytes(own.file, own.before);
    if (is_undone)
        std::swap(own.before, own.after);
    rewrites.push_back(std::move(own));
    edit::write_rewrites(rewrites, is_undone);
    draft_->mark_saved();
    watcher_.emplace(draft_->file());
}

bool Session::step_through_history(bool is_undone) {
    const std::string from = shared_renames_.empty() ? "" : draft_->text();
    if (!(is_undone ? draft_->undo() : draft_->redo()))
        return false;
    const auto shared = std::find_if(shared_renames_.rbegin(), shared_renames_.rend(), [&](const SharedRename& step) {
        return step.file == draft_->file() && step.before == (is_undone ? draft_->text() : from) &&
               step.after == (is_undone ? from : draft_->text());
    });
    try {
        if (shared != shared_renames_.rend())
            write_with(shared->rewrites, is_undone);
    } catch (const std::runtime_error&) {
        is_undone ? draft_->redo() : draft_->undo();
        throw;
    }
    return true;
}

} // namespace spawnwell::gui
