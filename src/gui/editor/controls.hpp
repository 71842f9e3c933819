#pragma once

#include "gui/editor/session.hpp"
#include "gui/editor/widgets.hpp"

namespace spawnwell::gui {

// The controls for single values. Each is one line of the given width, and edits the chapter through the session.
class Controls {
public:
    explicit Controls(Session& session) : session_(session) {}

    // The one that fits the format at that place. A node of the wrong kind gets a box for its JSON.
    void any(const KeyPath& path, const edit::Shape& shape, const Node& node, float width);
    // For the key of a map's entry.
    void entry_name(const KeyPath& path, float width);
    void json(const KeyPath& path, float width);
    // For a key that may be absent, and has a few texts to choose from.
    void choice_or_none(const KeyPath& path, const std::vector<std::string>& texts, float width);
    void colour(const KeyPath& path, Colour shown, float width);

    // Names take effect when their box is left. Call it after each frame, and before what needs them.
    void finish_typing();

private:
    using Commit = std::function<void(Draft&, const std::string&)>;

    void number(const KeyPath& path, const Node& node, float width, bool has_steppers = false);
    void numbers(const KeyPath& path, const Node& node, float width);
    void whole_or_word(const KeyPath& path, std::string_view word, const Node& node, float width);
    void value(const KeyPath& path, const edit::Shape& shape, const Node& node, float width);

    // controls_text.cpp
    void text(const KeyPath& path, const edit::Key& key, const Node& node, float width);
    void box(const KeyPath& path, std::string_view content, float width, Commit commit, bool at_once);
    void choice(std::string_view chosen, float width, const std::function<std::vector<std::string>()>& options,
                const Commit& commit);
    void set(const KeyPath& path, std::string json);

    Session& session_;
    // The number whose box was entered last, as it was written then.
    KeyPath entered_path_;
    std::string entered_number_;
    ImGuiID typing_in_ = 0;
    std::function<void(Draft&)> typed_;
};

} // namespace spawnwell::gui
