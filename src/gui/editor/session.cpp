#include "gui/editor/session.hpp"

#include "tools/internals/text.hpp"

namespace spawnwell::gui {

namespace {

// Finding a diagnostic's field takes a walk through the chapter.
constexpr std::size_t most_findings = 40;

} // namespace

void Session::edit(std::function<void(Draft&)> change, std::string tag) {
    later([this, change = std::move(change), tag = std::move(tag)] {
        message = {};
        draft_->change([&] { change(*draft_); }, tag);
    });
}

void Session::end_step() {
    later([this] { draft_->end_step(); });
}

void Session::undo() {
    later([this] { message = {step_through_history(true) ? "Undone." : "There is nothing to undo."}; });
}

void Session::redo() {
    later([this] { message = {step_through_history(false) ? "Done again." : "There is nothing to redo."}; });
}

void Session::update() {
    later([this] { follow_disk(); });
    later([this] {
        // A starter that nobody has touched is not worth a copy.
        if (!is_closed_ && (draft_->can_undo() || draft_->can_redo()))
            recovery_->follow(*draft_);
    });
    while (!actions_.empty()) {
        for (const auto& action : std::exchange(actions_, {})) {
            try {
                action();
            } catch (const std::runtime_error& failure) {
                message = {failure.what(), true};
            }
        }
    }
    if (std::exchange(followed_, draft_->revision()) != draft_->revision())
        follow_draft();
}

void Session::follow_draft() {
    ++revision_;
    while (draft_->root() != nullptr && is_entry(page_) && draft_->find(page_) == nullptr)
        page_ = page_of(edit::parent_of(page_));
    findings_.clear();
    for (const Severity severity : {Severity::error, Severity::warning}) {
        for (const Diagnostic& diagnostic : draft_->result().diagnostics) {
            if (diagnostic.severity != severity || findings_.size() == most_findings)
                continue;
            Finding& finding = findings_.emplace_back(Finding{diagnostic, {}, draft_->place_of(diagnostic)});
            // The reader drops such keys, so they have no field.
            const bool is_dropped = diagnostic.code == Code::unknown_key || diagnostic.code == Code::duplicate_key;
            if (draft_->root() != nullptr && !is_dropped)
                finding.field = draft_->path_at(finding.place);
        }
    }
}

void Session::show(const KeyPath& path) {
    later([this, path] {
        page_ = page_of(path);
        wanted_field = marked_ = path;
    });
}

void Session::show(const Finding& finding) {
    if (finding.field)
        show(*finding.field);
    else if (finding.place.file == 0 || !finding.place)
        wanted_offset = finding.place.offset;
    else
        later([this, file = path_from_text(finding.diagnostic.file)] { open(file); });
}

} // namespace spawnwell::gui
