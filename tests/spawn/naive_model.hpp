#pragma once

#include "spawnwell/chapter/chapter.hpp"

namespace spawnwell::test {

// The rules of docs/format.md, done in the slowest and plainest way, for a chapter of Flavour::plain.
// It shares no code with the scheduler, and gives what `schedule_of` gives.
std::string naive_schedule(const Chapter& chapter, double seconds);

} // namespace spawnwell::test
