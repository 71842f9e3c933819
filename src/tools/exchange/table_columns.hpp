#pragma once

#include "tools/exchange/imported.hpp"
#include "tools/exchange/table.hpp"

// Settles what each column of one table is, for one chapter.

namespace spawnwell::exchange {

// By their numbers.
using Columns = std::map<std::size_t, Column>;

// Each reports every column that it cannot settle, and fills `columns` and `retry` of `imported`.

Columns wave_columns(const Table& table, const ImportSource& source, const Spellings& prefabs, const Spellings& stats,
                     Imported& imported, Faults& faults);
Columns prefab_columns(const Table& table, const ImportSource& source, const Spellings& stats, Imported& imported,
                       Faults& faults);

} // namespace spawnwell::exchange
