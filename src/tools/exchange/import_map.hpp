#pragma once

#include "tools/exchange/imported.hpp"

namespace spawnwell::exchange {

// Adds or moves points, and in an arena lanes and towers. It removes those that an earlier import of this map made and
// the map no longer has, and notes its own in `source.record`.
Imported import_map(edit::Draft& draft, ImportSource& source, const ImportMode& mode);

// Whether the map has a polyline or a tower, which need an arena.
bool needs_arena(const ImportSource& source, const ImportMode& mode);

} // namespace spawnwell::exchange
