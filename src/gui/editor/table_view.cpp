#include "gui/editor/table_view.hpp"

#include "gui/editor/column_menu.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

using exchange::Column;

constexpr float line_height = ui::unit;
constexpr float header_height = 32;
constexpr float help_height = 16;
constexpr float cell_margin = 5;
constexpr std::array<float, 3> total_widths{52, 76, 52};
constexpr float totals_width = total_widths[0] + total_widths[1] + total_widths[2];

float usual_width(const Column& column) {
    if (column.key == nullptr)
        return 58;
    const float least = column.key->names == edit::Names::prefabs ? 108.F : column.key->name == "count" ? 64.F : 52.F;
    return std::max({least, ui::width_of(title_of(column), true) + 2 * cell_margin,
                     ui::width_of(column.heading, true) + 2 * cell_margin});
}

Rect within_margins(Rect area) {
    return {area.left + cell_margin, area.top, area.width - 2 * cell_margin + 1, area.height};
}

} // namespace

void TableView::draw() {
    follow_session();
    lay_out();
    const auto lines = static_cast<float>(model_.lines().size());
    ImGui::SetNextWindowContentSize({edges_.back() + totals_width, header_height + (lines + 2) * line_height});
    ImGui::BeginChild("grid", {0, -help_height}, false,
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (std::exchange(wants_focus_, false))
        ImGui::SetWindowFocus();
    has_focus_ = ImGui::IsWindowFocused() && !ui::is_in_menu();
    const ImVec2 corner = ImGui::GetWindowPos();
    const float bar = ImGui::GetStyle().ScrollbarSize;
    view_ = {corner.x, corner.y, ImGui::GetWindowWidth() - bar,
             ImGui::GetWindowHeight() - (ImGui::GetScrollMaxX() > 0 ? bar : 0)};
    cells_ = {view_.left + edges_[1], view_.top + header_height, std::max(view_.width - edges_[1] - totals_width, 1.F),
              view_.height - header_height};
    scroll_ = {ImGui::GetScrollX(), ImGui::GetScrollY()};
    if (has_focus_ && !box_.is_open())
        take_keys();
    if (!box_.is_open())
        take_mouse();
    draw_grid();
    if (box_.is_open())
        draw_typing();
    if (std::exchange(wants_scroll_, false) && !model_.rows().empty())
        scroll_to_cursor();
    draw_menu();
    // ImGui wants an item wherever the cursor was put.
    ImGui::Dummy({});
    ImGui::EndChild();
    const Rect space = ui::free_area();
    ui::write({space.left, space.top - ui::gap, space.width, help_height + ui::gap}, help(), theme::dim, true);
}

std::string TableView::help() const {
    if (model_.rows().empty() || cursor_.column == 0)
        return "Whole rows. Type a wave's number to move the row there, or a word to name its wave.";
    return edit::help_of(*model_.column_at(cursor_).key);
}

void TableView::lay_out() {
    edges_.assign(1, 0);
    for (const Column& column : model_.columns()) {
        const auto set = widths_.find(column.heading);
        edges_.push_back(edges_.back() + std::ceil(set != widths_.end() ? set->second : usual_width(column)));
    }
}

Rect TableView::area_of(std::size_t line, std::size_t column) const {
    return {view_.left + edges_[column] - (column > 0 ? scroll_.x : 0),
            cells_.top + static_cast<float>(line) * line_height - scroll_.y, edges_[column + 1] - edges_[column],
            line_height};
}

void TableView::scroll_to_cursor() {
    const Rect area = area_of(model_.line_of(cursor_.row), cursor_.column);
    ImGui::SetScrollY(scroll_.y + std::min(area.top - cells_.top, 0.F) +
                      std::max(area.bottom() + line_height - cells_.bottom(), 0.F));
    if (cursor_.column > 0)
        ImGui::SetScrollX(scroll_.x + (area.left < cells_.left ? area.left - cells_.left
                                                               : std::max(area.right() - cells_.right(), 0.F)));
}

void TableView::draw_grid() {
    const std::size_t count = model_.lines().size();
    {
        const ui::Clip clip({view_.left, cells_.top, view_.width, cells_.height});
        for (auto line = static_cast<std::size_t>(scroll_.y / line_height);
             line < count && area_of(line, 0).top < cells_.bottom(); ++line)
            draw_line(line);
        ui::write({view_.left + cell_margin, area_of(count, 0).top + 6, view_.width - cell_margin, line_height},
                  "Ctrl+V pastes rows from a spreadsheet. Ctrl+Enter adds a spawner, and with Shift a wave.",
                  theme::dim.faded(0.7F), true);
    }
    draw_header();
}

void TableView::draw_header() {
    const auto title = [this](float left, float width, std::string_view words, std::string_view key) {
        ui::write(within_margins({left, view_.top + 1, width, 16}), words, theme::text, true);
        ui::write(within_margins({left, view_.top + 15, width, 15}), key, theme::dim.faded(0.8F), true);
        ui::fill({left + width - 1, view_.top, 1, header_height}, theme::panel);
    };
    ui::fill({view_.left, view_.top, view_.width, header_height}, theme::raised);
    title(view_.left, edges_[1], "Wave", "");
    {
        const ui::Clip clip({cells_.left, view_.top, cells_.width, header_height});
        for (std::size_t column = 1; column < model_.columns().size(); ++column)
            title(area_of(0, column).left, area_of(0, column).width, title_of(model_.columns()[column]),
                  model_.columns()[column].heading);
    }
    ui::fill(
        {cells_.right(), view_.top, 2, std::min(area_of(model_.lines().size(), 0).top, view_.bottom()) - view_.top},
        theme::free_slot);
    const std::array<std::string_view, 3> names{"spawns", preview_.stat, "escape"};
    float left = cells_.right();
    for (std::size_t i = 0; i < names.size(); left += total_widths[i++])
        title(left, total_widths[i], i == 0 ? "Totals" : "", names[i]);
}

void TableView::draw_line(std::size_t line) {
    const std::size_t row = model_.lines()[line];
    const exchange::GridRow& own = model_.rows()[row];
    const Rect first = area_of(line, 0);
    const Rect whole{view_.left, first.top, view_.width, line_height};
    ui::fill(whole, own.wave.value_or(1) % 2 == 0 ? theme::night.toward(theme::panel, 0.3F)
                                                  : theme::panel.toward(theme::raised, 0.2F));
    ui::fill({whole.left, whole.top, whole.width, own.place == 0 ? 1.F : 0.F}, theme::raised);
    if (const auto [from, to] = model_.group_of(row); own.place == 0 && to - from > 1)
        ui::fold_mark({first.left + 7, first.centre().y}, model_.is_folded(row));
    draw_cell({row, 0}, first);
    draw_totals(row, {cells_.right(), first.top, totals_width, line_height});
    const ui::Clip clip(cells_);
    for (std::size_t column = 1; column < model_.columns().size(); ++column) {
        if (const Rect area = area_of(line, column); area.right() > cells_.left && area.left < cells_.right())
            draw_cell({row, column}, area);
    }
}

void TableView::draw_cell(CellAt cell, Rect area) const {
    const auto [first, last] = selection();
    const Finding* finding = model_.finding_in(cell);
    if (cell.row >= first.row && cell.row <= last.row && cell.column >= first.column && cell.column <= last.column)
        ui::fill(area, theme::accent.faded(has_focus_ ? 0.22F : 0.12F));
    if (finding != nullptr)
        ui::fill(area, (finding->diagnostic.severity == Severity::error ? theme::danger : theme::grown).faded(0.35F));
    ui::fill({area.right() - 1, area.top, 1, area.height}, theme::raised.faded(0.7F));
    if (cell == cursor_)
        ui::frame(area, has_focus_ ? theme::accent : theme::free_slot);

    TableModel::Shown shown = model_.shown_in(cell);
    Rect space = within_margins(area);
    const auto skip = [&space](float width) {
        space = {space.left + width, space.top, space.width - width, space.height};
    };
    if (cell.column == 0)
        skip(shown.is_derived ? 7 : 9);
    for (const Look& look : cell.column == 1 ? model_.looks_in(cell.row) : std::vector<Look>()) {
        ui::shape(look.shape, {space.left + 5, space.centre().y}, 5, look.colour);
        skip(15);
    }
    if (const auto [from, to] = model_.group_of(cell.row);
        cell.column == 1 && to - from > 1 && model_.is_folded(cell.row))
        shown.text += fmt::format(" +{}", to - from - 1);
    const bool is_long = ui::width_of(shown.text) > space.width;
    ui::write(space, shown.text,
              shown.is_derived   ? theme::dim
              : cell.column == 0 ? theme::accent
                                 : theme::text,
              is_long);
    if (!box_.is_open() && ImGui::IsWindowHovered() && area.contains(ui::point(ImGui::GetMousePos())) &&
        ImGui::IsMouseHoveringRect({area.left, area.top}, {area.right(), area.bottom()})) {
        const std::string written = model_.text_of(cell);
        ui::show_tip(finding != nullptr ? finding->diagnostic.message
                     : cell.column > 0 && !written.empty() && written != shown.text
                         ? fmt::format("{}\nWritten as {}", printable(shown.text), written)
                     : is_long ? printable(shown.text)
                               : "");
    }
}

void TableView::draw_totals(std::size_t row, Rect area) const {
    const exchange::GridRow& own = model_.rows()[row];
    if (!own.wave || own.place > 0)
        return;
    const std::array<std::string, 3> totals = model_.totals_of(*own.wave);
    const std::array colours{theme::dim, model_.is_spike(*own.wave) ? theme::grown : theme::dim,
                             totals[2] == "0" ? theme::dim.faded(0.4F) : theme::danger};
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect({area.left, area.top}, {area.right(), area.bottom()}) &&
        !totals[0].empty())
        ui::show_tip(
            fmt::format("In a turn of this wave, with the children of those that split:\n{} monsters, {} {}, {} escape",
                        totals[0], totals[1].empty() ? "no" : totals[1], printable(preview_.stat), totals[2]));
    for (std::size_t i = 0; i < totals.size(); area.left += total_widths[i++])
        ui::write_right({area.left + 2, area.top, total_widths[i] - 6, area.height}, totals[i], colours[i], true);
}

void TableView::resize_columns(Vec2 mouse) {
    const bool is_in_header = ImGui::IsWindowHovered() && mouse.y < cells_.top && mouse.x < cells_.right() + 4;
    for (std::size_t column = 0; is_in_header && column < model_.columns().size(); ++column) {
        if (std::abs(area_of(0, column).right() - mouse.x) < 4) {
            ui::show_tip("Drag to set the column's width");
            resized_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? column : resized_;
        }
    }
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || resized_ >= model_.columns().size())
        resized_.reset();
    if (resized_)
        widths_[model_.columns()[*resized_].heading] = std::clamp(mouse.x - area_of(0, *resized_).left, 30.F, 400.F);
}

void TableView::take_mouse() {
    const Vec2 mouse = ui::point(ImGui::GetMousePos());
    resize_columns(mouse);
    is_selecting_ = is_selecting_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool is_over = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         view_.contains(mouse) && mouse.y >= cells_.top;
    if (is_over && ImGui::IsMouseReleased(ImGuiMouseButton_Right))
        ImGui::OpenPopup("menu");
    if (model_.rows().empty() || (!is_over && !is_selecting_))
        return;
    const float lines_down = std::max((mouse.y - cells_.top + scroll_.y) / line_height, 0.F);
    CellAt cell{model_.lines()[std::min(static_cast<std::size_t>(lines_down), model_.lines().size() - 1)]};
    while (mouse.x >= cells_.left && (is_selecting_ || mouse.x < cells_.right()) &&
           cell.column + 1 < model_.columns().size() &&
           (cell.column == 0 || mouse.x >= area_of(0, cell.column).right()))
        ++cell.column;
    const auto [first, last] = selection();
    const bool is_selected =
        cell.row >= first.row && cell.row <= last.row && cell.column >= first.column && cell.column <= last.column;
    const exchange::GridRow& row = model_.rows()[cell.row];
    if (is_selecting_ && cell != cursor_) {
        move_to(cell, true);
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && mouse.x < view_.left + 14 && row.place == 0) {
        model_.fold(row.wave.value_or(SIZE_MAX), !model_.is_folded(cell.row));
        move_to(cell);
    } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && cell == cursor_) {
        start_typing(model_.text_of(cell));
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
               (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !is_selected)) {
        is_selecting_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
        move_to(cell, ImGui::GetIO().KeyShift);
    }
}

} // namespace spawnwell::gui
