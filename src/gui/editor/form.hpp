#pragma once

#include "gui/editor/controls.hpp"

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
    void field(const KeyPath& path, const edit::Key& key, const Node& node);
    void entries(const KeyPath& path, const Node& node);
    void control(const KeyPath& path, const Node& node, float width);
    void contents(const KeyPath& path, const Node& node);
    void remove_button(const KeyPath& path);
    void origin(const KeyPath& path);
    void findings(const KeyPath& path);

    Session& session_;
    Controls controls_;
};

} // namespace spawnwell::gui
