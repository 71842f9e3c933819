#include "spawnwell/detail/trigonometry.hpp"

#include <cmath>
#include <cstdint>
#include <numbers>

namespace spawnwell::detail {

Direction direction(double turns) {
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

} // namespace spawnwell::detail
