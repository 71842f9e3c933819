#pragma once

#include "tools/exchange/imported.hpp"
#include "tools/exchange/table.hpp"

// A table becomes JSON in the chapter, and what the chapter's reader finds there is traced back to its cells.

namespace spawnwell::exchange {

// Replaces the waves or the chapter's own spawners, notes which in `source.list`, and adds what they lack.
Imported import_waves(edit::Draft& draft, const Table& table, ImportSource& source, const ImportMode& mode);

// Adds or changes a prefab for each row.
Imported import_prefabs(edit::Draft& draft, const Table& table, const ImportSource& source, const ImportMode& mode);

} // namespace spawnwell::exchange
