#pragma once

#include "tools/edit/draft.hpp"

#include <array>

// These make what the new thing needs too, such as a team for a tower. They refuse to give a sound chapter an error.

namespace spawnwell::edit {

// Gives an object the key at `path`, and removes the keys of its own that cannot stand beside it.
void add_key(Draft& draft, const KeyPath& path);

// Adds an entry to the end of the list or map at `path`, and gives the entry's path.
KeyPath add_entry(Draft& draft, const KeyPath& path);

// Sets a key in place of those that cannot stand beside it. The value may be wrong.
void set_in_place_of_rivals(Draft& draft, const KeyPath& path, std::string_view json);

// The stats that a monster needs to fight and march, with the numbers that stand in until a designer gives some.
inline constexpr std::array fighting_stats{std::pair("hp", "100"), std::pair("speed", "60")};

// Gives the prefabs the `hp` and `speed` that the arena misses in them. With `marks`, each is noted as invented.
void add_fighting_stats(Draft& draft, bool marks = false);

} // namespace spawnwell::edit
