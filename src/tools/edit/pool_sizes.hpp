#pragma once

#include "tools/edit/draft.hpp"

namespace spawnwell::edit {

// Gives prefabs' pools these sizes in one step, adding entries to `pools` where this file has none.
// A `max` that would lie below its pool's size is raised to it. The chapter must have no error.
void set_pool_sizes(Draft& draft, const std::map<std::string, std::int64_t, std::less<>>& sizes);

} // namespace spawnwell::edit
