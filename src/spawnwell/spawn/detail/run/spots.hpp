#pragma once

#include "spawnwell/chapter/chapter.hpp"
#include "spawnwell/detail/random.hpp"

namespace spawnwell::detail {

// Uniform over the point's disc, ring or box, in the x-y plane.
Position random_spot(const Point& point, Position centre, Random& random);

// On the circle through the middle of the point's ring, or on the edge of its disc.
Position ring_spot(const Point& point, Position centre, double turns);

} // namespace spawnwell::detail
