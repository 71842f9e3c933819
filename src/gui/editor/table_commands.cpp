#include "gui/editor/table_view.hpp"

#include "gui/editor/column_menu.hpp"
#include "gui/editor/file_commands.hpp"
#include "gui/editor/item_commands.hpp"
#include "tools/edit/items.hpp"
#include "tools/edit/names.hpp"
#include "tools/edit/typed_text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

std::size_t stepped(std::size_t place, std::ptrdiff_t by, std::size_t count) {
    return static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(place) + by, 0, static_cast<std::ptrdiff_t>(count) - 1));
}

} // namespace

void TableView::follow_session() {
    const bool has_changed = model_.update();
    const std::optional<KeyPath> wanted = std::exchange(session_.wanted_field, {});
    if (model_.rows().empty()) {
        cursor_ = anchor_ = {};
        return box_.close();
    }
    for (CellAt* cell : {&cursor_, &anchor_})
        *cell = {stepped(cell->row, 0, model_.rows().size()), stepped(cell->column, 0, model_.columns().size())};
    const std::optional<CellAt> cell = wanted ? model_.cell_of(*wanted) : std::nullopt;
    if (!cell) {
        if (has_changed && has_focus_ && is_in_table(session_.page()))
            session_.select(model_.path_of(cursor_.row));
        return;
    }
    box_.close();
    const bool is_wave = wanted->size() == 2 && starts_with(*wanted, {"waves"});
    const bool is_spawner = !is_wave && is_page(*wanted) && is_entry(*wanted);
    anchor_ = cursor_ = {cell->row, is_spawner ? std::max<std::size_t>(cursor_.column, 1) : cell->column};
    if (is_wave)
        anchor_.row = model_.group_of(cell->row).second - 1;
    if (model_.rows()[cell->row].place > 0)
        model_.fold(model_.rows()[cell->row].wave.value_or(SIZE_MAX), false);
    wants_scroll_ = true;
    // The tree keeps the keys while it is walked through.
    wants_focus_ = wants_focus_ || !session_.is_outline_focused;
}

TableView::Range TableView::selection() const {
    Range range{{std::min(cursor_.row, anchor_.row), std::min(cursor_.column, anchor_.column)},
                {std::max(cursor_.row, anchor_.row), std::max(cursor_.column, anchor_.column)}};
    if (!selects_rows() || model_.rows().empty())
        return range;
    range.last.column = model_.columns().size() - 1;
    if (model_.is_folded(range.last.row))
        range.last.row = model_.group_of(range.last.row).second - 1;
    return range;
}

std::size_t TableView::next_wave() const {
    const std::optional<std::size_t> wave =
        model_.rows().empty() ? std::nullopt : model_.rows()[selection().last.row].wave;
    return wave ? *wave + 1 : 0;
}

void TableView::move_to(CellAt cell, bool extends) {
    cursor_ = cell;
    anchor_ = extends ? anchor_ : cell;
    wants_scroll_ = true;
    session_.select(model_.path_of(cell.row));
}

void TableView::step(std::ptrdiff_t lines, std::ptrdiff_t columns, bool extends) {
    move_to({model_.lines()[stepped(model_.line_of(cursor_.row), lines, model_.lines().size())],
             stepped(cursor_.column, columns, model_.columns().size())},
            extends);
}

void TableView::take_moving_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    const std::ptrdiff_t all = std::ssize(model_.rows()) + std::ssize(model_.columns());
    const std::ptrdiff_t one = io.KeyCtrl ? all : 1;
    const auto page = static_cast<std::ptrdiff_t>(cells_.height / ui::unit) - 1;
    const std::array<std::tuple<KeyCode, std::ptrdiff_t, std::ptrdiff_t>, 8> moves{{
        {KeyCode::Up, -one, 0},
        {KeyCode::Down, one, 0},
        {KeyCode::Left, 0, -one},
        {KeyCode::Right, 0, one},
        {KeyCode::PageUp, -page, 0},
        {KeyCode::PageDown, page, 0},
        {KeyCode::Home, io.KeyCtrl ? -all : 0, -all},
        {KeyCode::End, io.KeyCtrl ? all : 0, all},
    }};
    for (const auto& [key, lines, columns] : moves) {
        if (imgui::is_pressed(key, true))
            step(lines, columns, io.KeyShift);
    }
    if (imgui::is_pressed(KeyCode::Tab, true))
        step(0, io.KeyShift ? -1 : 1);
    if (ui::is_command(KeyCode::A)) {
        // The chapter's own spawners are left out, since a table of waves cannot hold them.
        cursor_ = model_.cell_of({"waves"}).value_or(CellAt{});
        anchor_ = {model_.rows().size() - 1, 0};
    }
}

void TableView::take_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    if (ui::is_command(KeyCode::V))
        return paste();
    if (ui::is_command(KeyCode::Enter))
        return add(io.KeyShift);
    if (model_.rows().empty())
        return;
    take_moving_keys();
    if (ui::is_command(KeyCode::C) || ui::is_command(KeyCode::X))
        copy();
    if (ui::is_command(KeyCode::X) || imgui::is_pressed(KeyCode::Delete) || imgui::is_pressed(KeyCode::Backspace))
        clear();
    else if (ui::is_command(KeyCode::D))
        items::duplicate(session_);
    else if (imgui::is_pressed(KeyCode::Enter) || imgui::is_pressed(KeyCode::F2))
        start_typing(model_.text_of(cursor_));
    else if (!io.InputQueueCharacters.empty() && io.InputQueueCharacters.front() != ' ' && (!io.KeyCtrl || io.KeyAlt) &&
             !io.KeySuper)
        start_typing({});
}

void TableView::start_typing(const std::string& text) {
    const exchange::Column& column = model_.columns()[cursor_.column];
    const KeyPath path = model_.rows()[cursor_.row].path_of(column).value_or(KeyPath{});
    std::vector<std::string> names;
    if (column.key != nullptr && column.key->names != edit::Names::nothing && column.key->form != edit::Form::map &&
        column.key->name != "name")
        names = edit::names_for(session_.draft(), path, column.key->names);
    else if (column.key != nullptr && (column.key->type == edit::Type::word || column.key->type == edit::Type::flag))
        for (const std::string_view word :
             edit::words_of(column.key->type == edit::Type::flag ? "true false" : column.key->words))
            names.emplace_back(word);
    anchor_ = cursor_;
    is_selecting_ = false;
    wants_scroll_ = true;
    box_.open(edit::shown_text(text), std::move(names));
}

void TableView::draw_typing() {
    using End = CellBox::End;
    const End end = box_.draw(area_of(model_.line_of(cursor_.row), cursor_.column));
    if (end == End::none)
        return;
    const bool moves_row = cursor_.column == 0;
    end == End::cancelled ? box_.close() : finish_typing();
    if (end > End::stay && !moves_row)
        step(end == End::down ? 1 : end == End::up ? -1 : 0, end == End::right ? 1 : end == End::left ? -1 : 0);
    else if (end == End::stay && ImGui::IsAnyMouseDown() && !box_.has_taken_click())
        take_mouse();
}

void TableView::finish_typing() {
    if (!box_.is_open())
        return;
    box_.close();
    const std::string before = model_.text_of(cursor_);
    std::string typed = edit::retyped(before, box_.text());
    if (typed == before)
        return;
    if (cursor_.column > 0)
        return set(cursor_.row, {model_.column_at(cursor_)}, {{std::move(typed)}});
    session_.edit(
        [this, row = cursor_.row, typed](Draft& draft) { session_.show(exchange::set_wave(draft, row, typed)); });
}

void TableView::set(CellAt first, exchange::Block block) {
    const auto from = model_.columns().begin() + static_cast<std::ptrdiff_t>(first.column);
    if (std::ssize(block.front()) > model_.columns().end() - from)
        throw edit::Refusal("those cells reach past the last column; add the columns first, or copy the header too");
    std::vector<exchange::Column> columns(from, from + std::ssize(block.front()));
    // The clipboard may hold anything, such as a line of chat.
    const std::vector<std::string> prefabs = exchange::new_prefabs_in(session_.draft(), columns, block);
    if (prefabs.empty())
        return set(first.row, std::move(columns), std::move(block));
    session_.confirm(fmt::format("The chapter has no prefab {}.", exchange::quoted_list(prefabs, 5)),
                     prefabs.size() > 1 ? "Add them" : "Add it",
                     [this, row = first.row, columns, block] { set(row, columns, block); });
}

void TableView::set(std::size_t row, std::vector<exchange::Column> columns, exchange::Block block) {
    session_.edit([this, row, columns = std::move(columns), block = std::move(block)](Draft& draft) {
        session_.message = {exchange::set_cells(draft, row, columns, block)};
    });
}

void TableView::copy() const {
    const auto [first, last] = selection();
    const auto rows = std::span(model_.rows()).subspan(first.row, last.row - first.row + 1);
    const auto columns = std::span(model_.columns()).subspan(first.column, last.column - first.column + 1);
    ImGui::SetClipboardText(exchange::table_text(rows, columns, '\t', selects_rows()).c_str());
    session_.message = {fmt::format("Copied {} row{}{}.", rows.size(), rows.size() == 1 ? "" : "s",
                                    selects_rows() ? " with the header" : "")};
}

void TableView::paste() {
    if (!model_.rows().empty())
        session_.select(model_.path_of(selection().last.row));
    items::paste(session_, [this](const std::string& text) {
        if (selects_rows())
            return session_.ask(ImportRequest::for_pasted(exchange::with_header(text, model_.columns()), next_wave()));
        const auto [first, last] = selection();
        exchange::Block block = exchange::read_block(text);
        // One cell fills all that are selected.
        if (block.size() <= 1 && (block.empty() || block.front().size() == 1))
            block = exchange::Block(last.row - first.row + 1,
                                    std::vector(last.column - first.column + 1, block.empty() ? "" : block[0][0]));
        set(first, std::move(block));
    });
}

void TableView::clear() {
    const auto [first, last] = selection();
    const std::size_t count = last.row - first.row + 1;
    if (!selects_rows())
        return set(first, exchange::Block(count, std::vector<std::string>(last.column - first.column + 1)));
    session_.edit([this, row = first.row, count](Draft& draft) {
        exchange::remove_rows(draft, row, count);
        session_.message = {fmt::format("Removed {} row{}. Ctrl+Z brings {} back.", count, count == 1 ? "" : "s",
                                        count == 1 ? "it" : "them")};
    });
    cursor_ = anchor_ = first;
}

void TableView::add(bool is_wave) {
    const bool is_empty = model_.rows().empty();
    const KeyPath list = is_wave || is_empty ? KeyPath{"waves"} : model_.rows()[cursor_.row].list();
    session_.edit([this, list, after = is_empty ? KeyPath{} : model_.path_of(cursor_.row)](Draft& draft) {
        const KeyPath added = edit::add_item(draft, list, after);
        session_.show((list == KeyPath{"waves"} ? added / "spawners" / 0 : added) / "prefab");
    });
    wants_focus_ = true;
}

void TableView::draw_buttons() {
    follow_session();
    const auto pressed = [](std::string_view text, std::string_view hint) {
        ImGui::SameLine();
        return ui::button(text, hint);
    };
    if (pressed("+ Spawner", "A row after this one (Ctrl+Enter)"))
        add(false);
    if (pressed("+ Wave", "A wave after this one (Ctrl+Shift+Enter)"))
        add(true);
    if (pressed("+ Column", "A column for any key or stat"))
        ImGui::OpenPopup("columns");
    if (pressed("Import\u2026", "Waves or enemies from a workbook, or from a CSV or TSV file"))
        ask_to_import_table(session_, next_wave());
    if (pressed("Export\u2026", "The waves as a CSV or TSV file"))
        ask_to_export_table(session_);
    if (!ImGui::BeginPopup("columns"))
        return;
    if (const auto heading = choose_column(session_.draft())) {
        model_.add_column(*heading);
        const auto& columns = model_.columns();
        const auto added = std::find_if(columns.begin(), columns.end(),
                                        [&](const exchange::Column& one) { return one.heading == heading; });
        cursor_.column = added != columns.end() ? static_cast<std::size_t>(added - columns.begin()) : 0;
        anchor_ = cursor_;
        wants_focus_ = wants_scroll_ = true;
    }
    ImGui::EndPopup();
}

void TableView::draw_menu() {
    if (!ImGui::BeginPopup("menu"))
        return;
    const bool has_rows = !model_.rows().empty();
    const auto chosen = [](const char* text, const char* keys, bool is_enabled) {
        return ImGui::MenuItem(text, keys, false, is_enabled);
    };
    if (chosen("Add a spawner", "Ctrl+Enter", true))
        add(false);
    if (chosen("Add a wave", "Ctrl+Shift+Enter", true))
        add(true);
    if (chosen("Duplicate the row", "Ctrl+D", has_rows))
        items::duplicate(session_);
    if (chosen("Duplicate the wave", nullptr, next_wave() > 0))
        session_.edit([this, wave = next_wave() - 1](Draft& draft) {
            session_.show(draft.duplicate({"waves", wave}));
        });
    ImGui::Separator();
    if (chosen("Cut", "Ctrl+X", has_rows)) {
        copy();
        clear();
    }
    if (chosen("Copy", "Ctrl+C", has_rows))
        copy();
    if (chosen("Paste", "Ctrl+V", true))
        paste();
    if (!selects_rows() && chosen("Empty the cells", "Delete", has_rows))
        clear();
    if (chosen("Delete the rows", selects_rows() ? "Delete" : nullptr, has_rows)) {
        cursor_.column = 0;
        clear();
    }
    ImGui::Separator();
    for (const bool folds : {true, false}) {
        if (chosen(folds ? "Fold all waves" : "Unfold all waves", nullptr, has_rows)) {
            model_.fold_all(folds);
            step(0, 0);
        }
    }
    if (chosen("Show the spawner's fields", nullptr, has_rows))
        session_.choose_tab(Session::Tab::fields);
    if (chosen("Show the wave's fields", nullptr, next_wave() > 0)) {
        session_.select({"waves", next_wave() - 1});
        session_.choose_tab(Session::Tab::fields);
    }
    ImGui::EndPopup();
}

} // namespace spawnwell::gui
