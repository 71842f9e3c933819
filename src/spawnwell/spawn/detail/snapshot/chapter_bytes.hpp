#pragma once

#include "spawnwell/chapter/chapter.hpp"

#include <span>

namespace spawnwell::detail {

// All of a chapter that the scheduler goes by, with its name and its prefabs' `data`. It may have been built in code.
std::vector<std::byte> bytes_of(const Chapter& chapter);

// Empty if the bytes are no such chapter. One that is given must still be checked.
std::optional<Chapter> read_chapter_bytes(std::span<const std::byte> bytes);

} // namespace spawnwell::detail
