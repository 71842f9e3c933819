#pragma once

#include "spawnwell/chapter/detail/check.hpp"

namespace spawnwell::detail {

// Whether one spawner can release all that it may draw, in every turn and at every setting.
void check_spawner(Checking& checking, ChapterOutlook& outlook, const WaveOutlook* wave, const Spawner& spawner);

// Whether all the numbers that the spawner depends on can be evaluated.
bool is_sound(const Checking& checking, const WaveOutlook* wave, const Spawner& spawner);

} // namespace spawnwell::detail
