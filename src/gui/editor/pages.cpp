#include "gui/editor/pages.hpp"

#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

const Node* member_of(const Node* object, std::string_view key) {
    const edit::Member* member = object != nullptr && object->is(Node::Kind::object) ? object->find(key) : nullptr;
    return member != nullptr ? member->value : nullptr;
}

std::string_view text_of(const Node* node) {
    return node != nullptr ? node->text : "";
}

std::string spawner_title(const Node* spawner) {
    std::string title(text_of(member_of(spawner, "name")));
    const Node* prefab = member_of(spawner, "prefab");
    if (title.empty())
        title = prefab != nullptr                      ? (prefab->is(Node::Kind::text) ? prefab->text : "mix")
                : member_of(spawner, "bag") != nullptr ? "bag"
                                                       : "squad";
    if (const std::string_view keep = text_of(member_of(spawner, "keep")); !keep.empty())
        return fmt::format("{}, keep {}", title, keep);
    const std::string_view count = text_of(member_of(spawner, "count"));
    return count.empty() ? title : fmt::format("{} \u00d7{}", title, same_word(count, "endless") ? "\u221e" : count);
}

} // namespace

bool is_page(const KeyPath& path) {
    if (path.empty() || path == KeyPath{"arena"})
        return true;
    if (std::find(page_lists.begin(), page_lists.end(), path.front().key) == page_lists.end())
        return false;
    return path.size() <= 2 || (path.size() == 4 && path.front().key == "waves" && path[2].key == "spawners");
}

KeyPath page_of(KeyPath path) {
    while (!is_page(path))
        path.pop_back();
    return path;
}

bool starts_with(const KeyPath& path, const KeyPath& start) {
    return path.size() >= start.size() && std::equal(start.begin(), start.end(), path.begin());
}

edit::Step step_to(const Node& container, std::size_t place) {
    return container.is(Node::Kind::list) ? edit::Step(place) : edit::Step(container.members[place].key);
}

std::string title_of(const KeyPath& page, const Node* node) {
    if (page.empty())
        return "Chapter";
    if (page.size() == 1)
        return fmt::format("{}{}", std::string(1, static_cast<char>(page.front().key.front() - 'a' + 'A')),
                           page.front().key.substr(1));
    if (!page.back().index)
        return page.back().key;
    if (edit::shape_at(page).type == edit::Type::spawner)
        return spawner_title(node);
    const std::string_view name = text_of(member_of(node, "name"));
    return fmt::format("{}. {}", *page.back().index + 1, name.empty() ? "wave" : name);
}

} // namespace spawnwell::gui
