#pragma once

#include <string>

namespace spawnwell::edit {

// The JSON Schema of a chapter in its canonical spelling, made from the reader's table of keys.
std::string chapter_schema();

} // namespace spawnwell::edit
