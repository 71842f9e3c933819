#pragma once

#include "gui/editor/controls.hpp"

#include <set>

namespace spawnwell::gui {

// The open page as fields, made from the reader's table of keys.
class Form {
public:
    explicit Form(Session& session) : session_(session), controls_(session) {}

    void draw();
    void finish_typing() { controls_.finish_typing(); }

private:
    void heading(const KeyPath& page, const Node* node);
    void links(const KeyPath& list, const Node* node);
    void keys(const KeyPath& path, const Node* node);
    void absent_keys(const KeyPath& path, const Node* node);
    void absent_key(const KeyPath& path, const edit::Key& key);
    void field(const KeyPath& path, const edit::Key& key, const Node& node);
    void entries(const KeyPath& path, const Node& node);
    void control(const KeyPath& path, const Node& node, float width);
    void contents(const KeyPath& path, const Node& node);
    void remove_button(const KeyPath& path);
    void origin(const KeyPath& path);
    void findings(const KeyPath& path);

    Session& session_;
    Controls controls_;
    // The paths of the fields whose contents are hidden.
    std::set<std::string> folded_;
    bool shows_rare_keys_ = false;
};

} // namespace spawnwell::gui
