#pragma once

#include "gui/editor/session.hpp"

#include <set>

namespace spawnwell::gui {

// The folder's chapters, and the pages of the open one with the buttons that add, copy, move and remove them.
class Outline {
public:
    explicit Outline(Session& session) : session_(session) {}

    void draw(bool wants_search);

private:
    struct Row {
        KeyPath page;
        std::string title;
        bool has_children = false;
        bool is_included = false;
    };

    void chapters();
    void buttons();
    void draw_row(const Row& row);
    void find_rows();
    bool add_rows(const KeyPath& page, const Node* node);

    Session& session_;
    std::vector<Row> rows_;
    std::string search_;
    std::set<std::string> folded_;
    // What the rows were made for.
    std::uint64_t revision_ = 0;
    KeyPath page_;
};

} // namespace spawnwell::gui
