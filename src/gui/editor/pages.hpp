#pragma once

#include "tools/edit/draft.hpp"

// The editor shows a chapter a page at a time: its own settings, the arena, a list such as the waves, or one entry.

namespace spawnwell::gui {

using edit::Draft;
using edit::KeyPath;
using edit::Node;

// The chapter's keys that are lists of pages, in the outline's order.
inline constexpr auto page_lists =
    std::to_array<std::string_view>({"spawners", "waves", "prefabs", "traits", "pools", "points", "variables"});

bool is_page(const KeyPath& path);
// A page that is an entry of one of those lists, or a wave's spawner.
inline bool is_entry(const KeyPath& page) {
    return !page.empty() && page.size() % 2 == 0;
}
// The page that shows a value.
KeyPath page_of(KeyPath path);

bool starts_with(const KeyPath& path, const KeyPath& start);
edit::Step step_to(const Node& container, std::size_t place);

// Such as "Waves", "2. Boss" or "Slime x6". `node` may be null.
std::string title_of(const KeyPath& page, const Node* node);

} // namespace spawnwell::gui
