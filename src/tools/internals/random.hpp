#pragma once

#include "spawnwell/detail/random.hpp"
#include "spawnwell/detail/trigonometry.hpp"

// Random numbers and directions that are the same on every platform.

namespace spawnwell {

using detail::Direction;
using detail::direction;
using detail::Random;

} // namespace spawnwell
