#pragma once

#include "spawnwell/chapter/chapter.hpp"

#include <span>

namespace spawnwell::detail {

// All of a chapter that the scheduler goes by, with its name and its prefabs' `data`. It may have been built in code.
void append_chapter(const Chapter& chapter, std::vector<std::byte>& bytes);

// Empty if the bytes are no such chapter. One that is given must still be checked.
std::optional<Chapter> read_chapter_bytes(std::span<const std::byte> bytes);

} // namespace spawnwell::detail
