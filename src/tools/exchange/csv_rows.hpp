#pragma once

#include "tools/exchange/sheet.hpp"

#include <optional>

namespace spawnwell::exchange {

// Gives each row that has something in it to `take`, until that is false. If the text ends within quotes, the result
// is that cell. Throws std::runtime_error in a build without libcsv.
std::optional<CellPlace> read_csv_rows(std::string_view text, char separator, const std::function<bool(Row&)>& take);

} // namespace spawnwell::exchange
