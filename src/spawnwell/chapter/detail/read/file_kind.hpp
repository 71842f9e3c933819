#pragma once

#include "spawnwell/chapter/detail/json/document.hpp"

namespace spawnwell::detail {

enum class FileKind : std::uint8_t { ours, empty, other_program };

// Tells a chapter, or a part of one, from the other JSON that a folder collects. A file that may be a damaged or
// misspelt chapter is ours, so that its errors are reported.
FileKind kind_of(const Source& source);

// For a table or a map, a message that says to import it. Else it is empty. `root` is null if the file is no JSON.
std::string import_advice(const std::filesystem::path& path, const Node* root);

} // namespace spawnwell::detail
