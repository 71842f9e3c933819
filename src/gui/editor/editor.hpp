#pragma once

#include <filesystem>

namespace spawnwell::gui {

// Edits a chapter, or the first of a folder. Returns when the window is closed.
void show_editor(const std::filesystem::path& file_or_folder);

} // namespace spawnwell::gui
