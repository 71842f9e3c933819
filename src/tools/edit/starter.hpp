#pragma once

#include "tools/edit/draft.hpp"

namespace spawnwell::edit {

// A small, commented chapter that needs no other file. `schema` is the value of its "$schema".
std::string starter_chapter(std::string_view name, std::string_view schema);

// The names of a kind that a value at `path` may use.
std::vector<std::string> names_for(const Draft& draft, const KeyPath& path, Names kind);

// JSON for a new key or entry at `path`, which makes sense in this chapter as far as that can be known.
std::string starter_value(const Draft& draft, const KeyPath& path);

// Gives an object the key at `path`, and removes the keys of its own that cannot stand beside it.
void add_key(Draft& draft, const KeyPath& path);

// Adds an entry to the list or map at `path`, and gives the entry's path.
KeyPath add_entry(Draft& draft, const KeyPath& path);

} // namespace spawnwell::edit
