#pragma once

#include "gui/editor/cell_box.hpp"
#include "gui/editor/table_model.hpp"
#include "tools/exchange/grid_edits.hpp"

namespace spawnwell::gui {

// The waves as a spreadsheet: a row for each spawner, and each wave's totals. The column of waves selects whole rows.
class TableView {
public:
    TableView(Session& session, const Preview& preview)
        : session_(session), preview_(preview), model_(session, preview) {}

    // Both fill what is left of the present window's line, and of the window. The chapter must have a root.
    void draw_buttons();
    void draw();

    // Whether it took the keys in the last frame in which it was drawn.
    [[nodiscard]] bool has_focus() const { return has_focus_; }
    [[nodiscard]] bool is_typing() const { return box_.is_open(); }
    // What is typed in a cell takes effect.
    void finish_typing();

private:
    // Both ends are included.
    struct Range {
        CellAt first;
        CellAt last;
    };

    // table_view.cpp: the picture, and the mouse.

    void lay_out();
    void draw_grid();
    void draw_header();
    void draw_line(std::size_t line);
    void draw_cell(CellAt cell, Rect area) const;
    void draw_totals(std::size_t row, Rect area) const;
    void take_mouse();
    void resize_columns(Vec2 mouse);
    void scroll_to_cursor();
    [[nodiscard]] Rect area_of(std::size_t line, std::size_t column) const;
    [[nodiscard]] std::string help() const;

    // table_commands.cpp: the cursor, the keys and the menu.

    void follow_session();
    void move_to(CellAt cell, bool extends = false);
    void step(std::ptrdiff_t lines, std::ptrdiff_t columns, bool extends = false);
    void take_keys();
    void take_moving_keys();
    void start_typing(const std::string& text);
    void draw_typing();
    void draw_menu();
    void copy() const;
    void paste();
    void clear();
    void add(bool is_wave);
    void set(CellAt first, exchange::Block block);
    void set(std::size_t row, std::vector<exchange::Column> columns, exchange::Block block);
    [[nodiscard]] Range selection() const;
    [[nodiscard]] bool selects_rows() const { return cursor_.column == 0 || anchor_.column == 0; }
    // The place in `waves` behind the cursor's wave.
    [[nodiscard]] std::size_t next_wave() const;

    Session& session_;
    const Preview& preview_;
    TableModel model_;
    CellBox box_;
    CellAt cursor_;
    CellAt anchor_;
    // By heading, where the designer has set them.
    std::map<std::string, float> widths_;
    // Each column's left edge from the first one's, and the last one's right edge.
    std::vector<float> edges_;
    // In this frame: all that the window shows, the part that scrolls both ways, and how far it has.
    Rect view_;
    Rect cells_;
    Vec2 scroll_;
    std::optional<std::size_t> resized_;
    bool is_selecting_ = false;
    bool has_focus_ = false;
    bool wants_focus_ = true;
    bool wants_scroll_ = false;
};

} // namespace spawnwell::gui
