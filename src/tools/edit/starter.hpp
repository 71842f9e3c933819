#pragma once

#include "tools/edit/draft.hpp"

// The texts that a new chapter can start from. `schema` is the value of its "$schema".

namespace spawnwell::edit {

// A small, commented chapter that needs no other file.
std::string starter_chapter(std::string_view name, std::string_view schema);

// The least that plays: one wave, unless the includes bring something to spawn. `includes` is JSON, or empty.
std::string bare_chapter(const std::filesystem::path& file, std::string_view schema, std::string_view includes = {});

// The bytes of a copy of `example`, named after `file`.
std::string chapter_like(const std::filesystem::path& example, const std::filesystem::path& file,
                         std::string_view schema);

} // namespace spawnwell::edit
