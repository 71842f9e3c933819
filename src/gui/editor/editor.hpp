#pragma once

#include <filesystem>

namespace spawnwell::gui {

// Edits a chapter, or the first of a folder. Returns when the window is closed. New chapters link to `schema`.
void show_editor(const std::filesystem::path& file_or_folder, const std::filesystem::path& schema);

} // namespace spawnwell::gui
