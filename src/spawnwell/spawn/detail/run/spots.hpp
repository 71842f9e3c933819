#pragma once

#include "spawnwell/chapter/chapter.hpp"
#include "spawnwell/detail/random.hpp"

namespace spawnwell::detail {

// Uniform over the point's disc, ring or box, in the x-y plane.
Position random_spot(const Point& point, Position centre, Random& random);

// On the circle through the middle of the point's ring, or on the edge of its disc.
Position ring_spot(const Point& point, Position centre, double turns);

// For a monster that comes in no batch: so far round an even point, and anywhere in another.
inline Position lone_spot(const Point& point, Position centre, double turns, Random random) {
    return point.even ? ring_spot(point, centre, turns) : random_spot(point, centre, random);
}

} // namespace spawnwell::detail
