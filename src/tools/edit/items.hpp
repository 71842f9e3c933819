#pragma once

#include "tools/edit/draft.hpp"

// An item is an entry that stands alone: a spawner, wave, prefab, trait, pool, point, variable, lane or tower.
// `selection` is the path of an item or of a list. What is added comes after it, as far as it can.

namespace spawnwell::edit {

KeyPath add_item(Draft& draft, const KeyPath& list, const KeyPath& selection);
// With the settings that other parts of the chapter have for it, such as a prefab's pool.
void remove_item(Draft& draft, const KeyPath& item);
// To before what is now at `place` in `list`, which for a spawner may be another list. Gives its new path.
KeyPath move_item(Draft& draft, const KeyPath& item, const KeyPath& list, std::size_t place);

// JSON that has the item first, and then all that it names.
std::string copy_item(const Draft& draft, const KeyPath& item);
// Adds the item, and those of the others that the chapter lacks. Nothing if the text is no such JSON.
std::optional<KeyPath> paste_item(Draft& draft, std::string_view text, const KeyPath& selection);

} // namespace spawnwell::edit
