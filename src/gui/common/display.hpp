#pragma once

#include <optional>
#include <string>

namespace spawnwell::gui {

// Why no window can be opened, if none can. Ask first: SFML aborts where there is no working display.
std::optional<std::string> display_problem();

} // namespace spawnwell::gui
