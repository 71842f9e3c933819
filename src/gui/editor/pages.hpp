#pragma once

#include "tools/edit/draft.hpp"
#include "tools/edit/labels.hpp"

// The editor shows a chapter a page at a time: its own settings, the arena, a list such as the waves, or one entry.

namespace spawnwell::gui {

using edit::Draft;
using edit::KeyPath;
using edit::members_of;
using edit::Node;
using edit::starts_with;
using edit::value_under;

// The keys of the chapter and of its arena that are lists of pages, in the outline's order.
inline constexpr auto page_lists =
    std::to_array<std::string_view>({"spawners", "waves", "prefabs", "traits", "pools", "points", "variables"});
inline constexpr auto arena_page_lists = std::to_array<std::string_view>({"lanes", "towers"});

bool is_page(const KeyPath& path);
// A page that is an entry of one of those lists, or a wave's spawner.
bool is_entry(const KeyPath& page);
// The page that shows a value.
KeyPath page_of(KeyPath path);
// Whether the wave table shows it too.
bool is_in_table(const KeyPath& path);

edit::Step step_to(const Node& container, std::size_t place);

// Such as "Waves", "4 Boss" or "Slime x6". `node` may be null.
std::string title_of(const KeyPath& page, const Node* node, const edit::WaveNumbers& numbers);
// Such as "a spawner", for an entry or its list.
std::string_view kind_of_entry(const KeyPath& path);

} // namespace spawnwell::gui
