#include "spawnwell/spawn/detail/spots.hpp"

#include <cmath>
#include <numbers>

namespace spawnwell::detail {

namespace {

Position along(Position centre, double turns, double distance) {
    const Position way = direction(turns);
    return {centre.x + way.x * distance, centre.y + way.y * distance, centre.z};
}

} // namespace

Position direction(double turns) {
    // Within an eighth of a turn of an axis, nine terms of each series are exact to the last bit or so.
    const double quarters = std::floor(turns * 4 + 0.5);
    const double angle = (turns - quarters / 4) * 2 * std::numbers::pi;
    const double square = angle * angle;
    double sine = 1;
    double cosine = 1;
    for (int n = 16; n > 0; n -= 2) {
        sine = 1 - sine * square * (1.0 / (n * (n + 1)));
        cosine = 1 - cosine * square * (1.0 / (n * (n - 1)));
    }
    sine *= angle;
    switch (static_cast<std::uint64_t>(static_cast<std::int64_t>(quarters)) % 4) {
    case 0:
        return {cosine, sine};
    case 1:
        return {-sine, cosine};
    case 2:
        return {-cosine, -sine};
    default:
        return {sine, -cosine};
    }
}

Position random_spot(const Point& point, Position centre, Random& random) {
    if (point.size) {
        centre.x += (random.unit() - 0.5) * point.size->value[0];
        centre.y += (random.unit() - 0.5) * point.size->value[1];
        return centre;
    }
    if (point.radius.value == 0)
        return centre;
    const double inner = point.inner_radius.value * point.inner_radius.value;
    const double outer = point.radius.value * point.radius.value;
    const double distance = std::sqrt(inner + (outer - inner) * random.unit());
    return along(centre, random.unit(), distance);
}

Position ring_spot(const Point& point, Position centre, double turns) {
    const double inner = point.inner_radius.value;
    return along(centre, turns, inner > 0 ? (inner + point.radius.value) / 2 : point.radius.value);
}

} // namespace spawnwell::detail
