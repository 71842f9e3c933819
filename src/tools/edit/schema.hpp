#pragma once

#include <filesystem>
#include <string>

namespace spawnwell::edit {

// The JSON Schema of a chapter in its canonical spelling, made from the reader's table of keys.
std::string chapter_schema();

// The "$schema" by which a text editor finds `schema` from `chapter`. It is relative if the chapter lies in the same
// checkout or installation, so that they can move together; else it is a file URL.
std::string schema_link(const std::filesystem::path& chapter, const std::filesystem::path& schema);

} // namespace spawnwell::edit
