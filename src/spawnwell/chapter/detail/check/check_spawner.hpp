#pragma once

#include "spawnwell/chapter/detail/check/check.hpp"

namespace spawnwell::detail {

// Whether one spawner can release all that it may draw, in every turn and at every setting.
// `is_waited_for` is by its wave, the chapter or another spawner.
void check_spawner(Checking& checking, ChapterRanges& ranges, const WaveRanges* wave, const Spawner& spawner,
                   bool is_waited_for);

// Whether all the numbers that the spawner depends on can be evaluated.
bool is_sound(const Checking& checking, const WaveRanges* wave, const Spawner& spawner);

} // namespace spawnwell::detail
