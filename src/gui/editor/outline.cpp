#include "gui/editor/outline.hpp"

#include "gui/editor/widgets.hpp"
#include "tools/edit/starter.hpp"
#include "tools/internals/reader.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

constexpr float row_height = 19;
constexpr std::size_t most_chapters_in_view = 5;

bool contains(std::string_view text, std::string_view wanted) {
    return std::search(text.begin(), text.end(), wanted.begin(), wanted.end(),
                       [](char a, char b) { return to_lower(a) == to_lower(b); }) != text.end();
}

bool mentions(const Node& node, std::string_view wanted, bool with_spawners) {
    return contains(node.text, wanted) ||
           std::any_of(node.members.begin(), node.members.end(), [&](const edit::Member& member) {
               return (with_spawners || member.key != "spawners") &&
                      (contains(member.key, wanted) || mentions(*member.value, wanted, true));
           });
}

// A row as wide as the window, whose text is the caller's to write.
bool row_button(bool is_chosen, Rect& area) {
    area = {ui::free_area().left, ui::free_area().top, ui::free_area().width, row_height};
    return ImGui::Selectable("##row", is_chosen, 0, {0, row_height});
}

} // namespace

void Outline::draw(bool wants_search) {
    chapters();
    ImGui::Separator();
    if (wants_search)
        imgui::focus_next_item();
    ImGui::SetNextItemWidth(-1);
    const bool is_searching = ImGui::InputTextWithHint("##search", "Search names, keys, values", &search_);
    buttons();
    const bool has_moved = std::exchange(page_, session_.page()) != session_.page();
    for (KeyPath above = page_; has_moved && !above.empty();)
        folded_.erase(to_text(above = edit::parent_of(above)));
    if (std::exchange(revision_, session_.revision()) != session_.revision() || is_searching || has_moved)
        find_rows();

    ImGui::BeginChild("rows");
    const auto chosen = std::find_if(rows_.begin(), rows_.end(), [this](const Row& row) { return row.page == page_; });
    const float top = static_cast<float>(chosen - rows_.begin()) * row_height - ImGui::GetScrollY();
    if (has_moved && chosen != rows_.end() && (top < 0 || top + row_height > ImGui::GetWindowHeight()))
        ImGui::SetScrollFromPosY(top);
    ui::visible_rows(rows_.size(), row_height, [this](std::size_t place) { draw_row(rows_[place]); });
    if (rows_.empty())
        ui::wrapped(session_.draft().root() != nullptr ? "Nothing matches."
                                                       : "The pages come back when the text is mended.",
                    theme::dim);
    ImGui::EndChild();
}

void Outline::chapters() {
    const auto files = session_.chapters();
    ImGui::BeginChild("chapters", {0, row_height * static_cast<float>(std::min(files.size(), most_chapters_in_view))});
    ui::visible_rows(files.size(), row_height, [&](std::size_t place) {
        const bool is_open = files[place] == session_.draft().file();
        Rect area;
        if (row_button(is_open, area))
            session_.later([this, file = files[place]] { session_.open(file); });
        ui::write(area, fmt::format(" {}{}", path_text(files[place].filename()),
                                    is_open && session_.draft().is_modified() ? " *" : ""));
    });
    ImGui::EndChild();
}

void Outline::buttons() {
    const KeyPath page = session_.page();
    const bool has_entry = is_entry(page) && session_.draft().root() != nullptr;
    const KeyPath list = is_entry(page) ? edit::parent_of(page) : page;
    const bool can_add = edit::shape_at(list).form != edit::Form::one && session_.draft().root() != nullptr;
    if (ui::button("Add",
                   can_add ? fmt::format("Add {}", edit::section_of(edit::shape_at(list).type).name)
                           : "Choose a list first",
                   can_add))
        session_.edit([this, list](Draft& draft) { session_.show(edit::add_entry(draft, list)); });
    ImGui::SameLine();
    if (ui::button("Duplicate", {}, has_entry))
        session_.edit([this, page](Draft& draft) { session_.show(draft.duplicate(page)); });

    // Named entries move among those of this file, and a list is this file's as a whole once it is edited.
    const Node* siblings = !has_entry          ? nullptr
                           : page.back().index ? session_.draft().find(list)
                                               : edit::find_node(&session_.draft().written(), list);
    const edit::Member* own =
        siblings != nullptr ? edit::find_member(*siblings, edit::shape_at(list), page.back()) : nullptr;
    for (const int by : {-1, 1}) {
        const auto to = static_cast<std::size_t>(own != nullptr ? own - siblings->members.data() + by : -1);
        ImGui::SameLine();
        if (ui::sign_button(by < 0 ? "\u2191" : "\u2193", by < 0 ? "Move up" : "Move down",
                            own != nullptr && to < siblings->members.size()))
            session_.edit([this, page, list, to](Draft& draft) {
                draft.move(page, to);
                session_.show(page.back().index ? list / to : page);
            });
    }
    ImGui::SameLine();
    if (ui::sign_button("\u00d7", "Remove", has_entry))
        session_.edit([page](Draft& draft) { draft.erase(page); });
}

void Outline::draw_row(const Row& row) {
    Rect area;
    const bool is_pressed = row_button(row.page == session_.page(), area);
    const float left =
        area.left + 14 + static_cast<float>(row.page.size() / 2 * 12); // NOLINT(bugprone-integer-division)
    const std::string key = to_text(row.page);
    if (is_pressed && row.has_children && ImGui::GetMousePos().x < left) {
        if (folded_.erase(key) == 0)
            folded_.insert(key);
        revision_ = 0;
    } else if (is_pressed) {
        session_.show(row.page);
    }
    if (row.has_children)
        ui::write({left - 12, area.top, 14, area.height},
                  folded_.contains(key) && search_.empty() ? "\u25b8" : "\u25be", theme::dim);
    Colour colour = !is_entry(row.page) ? theme::accent
                    : row.is_included   ? theme::in_use.toward(theme::dim, 0.5F)
                                        : theme::text;
    // Errors come first.
    for (const Finding& finding : session_.findings()) {
        if (finding.field && page_of(*finding.field) == row.page) {
            colour = finding.diagnostic.severity == Severity::error ? theme::danger : theme::grown;
            break;
        }
    }
    ui::write({left, area.top, area.right() - left, area.height}, row.title, colour);
}

void Outline::find_rows() {
    rows_.clear();
    const Draft& draft = session_.draft();
    if (draft.root() == nullptr)
        return;
    add_rows({}, draft.root());
    for (const std::string_view list : page_lists)
        add_rows({list}, draft.find({list}));
    add_rows({"arena"}, draft.find({"arena"}));
}

// While searching, a row stays if it or one below it matches.
bool Outline::add_rows(const KeyPath& page, const Node* node) {
    const bool is_wave = page.size() == 2 && page.front().key == "waves";
    const KeyPath list = is_wave ? page / "spawners" : page;
    const bool has_list = is_wave || (page.size() == 1 && page.front().key != "arena");
    const Node* children = has_list ? session_.draft().find(list) : nullptr;
    const std::size_t count = children != nullptr ? children->members.size() : 0;
    rows_.push_back(
        {page, title_of(page, node), count > 0, session_.draft().origin(page).kind == edit::Origin::Kind::included});

    bool stays = search_.empty() || contains(rows_.back().title, search_);
    if (!stays && page.empty())
        stays = std::any_of(node->members.begin(), node->members.end(), [this](const edit::Member& member) {
            return !is_page({member.key}) && (contains(member.key, search_) || mentions(*member.value, search_, true));
        });
    else if (!stays && node != nullptr && (is_wave || !has_list))
        stays = mentions(*node, search_, !is_wave);
    const bool is_folded = search_.empty() && folded_.contains(to_text(page));
    for (std::size_t place = 0; place < count && !is_folded; ++place)
        stays = add_rows(list / step_to(*children, place), children->members[place].value) || stays;
    if (!stays)
        rows_.pop_back();
    return stays;
}

} // namespace spawnwell::gui
