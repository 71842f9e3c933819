#pragma once

#include "tools/edit/draft.hpp"

namespace spawnwell::edit {

// JSON for a new key or entry at `path`, the likeliest first. Each makes sense in this chapter as far as that can be
// told without trying it.
std::vector<std::string> first_values(const Draft& draft, const KeyPath& path);

} // namespace spawnwell::edit
