#pragma once

#include "gui/editor/session.hpp"
#include "tools/exchange/columns.hpp"

namespace spawnwell::gui {

// As "Starts after".
std::string title_of(const exchange::Column& column);

// The entries of a menu of all columns that a table can have. Gives the heading of the one that is chosen.
std::optional<std::string> choose_column(const Draft& draft);

} // namespace spawnwell::gui
