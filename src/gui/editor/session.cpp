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
    wave_numbers_ = edit::WaveNumbers(draft_->root());
    while (draft_->root() != nullptr && is_entry(page_) && draft_->find(page_) == nullptr)
        marked_ = page_ = page_of(edit::parent_of(page_));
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

void Session::select(const KeyPath& path) {
    later([this, path] {
        page_ = page_of(path);
        marked_ = path;
        if (tab_ != Tab::text)
            tab_ = is_in_table(path) && (!prefers_fields_ || path.size() == 1) ? Tab::table : Tab::fields;
    });
}

void Session::show(const KeyPath& path) {
    select(path);
    later([this, path] { wanted_field = path; });
}

void Session::show(const Finding& finding) {
    if (finding.field && tab() != Tab::text) {
        show(*finding.field);
    } else if (finding.place.file == 0 || !finding.place) {
        tab_ = Tab::text;
        wanted_offset = finding.place.offset;
    } else {
        later([this, file = path_from_text(finding.diagnostic.file)] { open(file); });
    }
}

void Session::choose_tab(Tab tab) {
    later([this, tab] {
        tab_ = tab;
        prefers_fields_ = tab == Tab::fields && (prefers_fields_ || is_in_table(page_));
        wanted_field = page_;
    });
}

} // namespace spawnwell::gui
