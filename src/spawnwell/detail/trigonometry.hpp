#pragma once

namespace spawnwell::detail {

struct Direction {
    double x = 0;
    double y = 0;
};

// The cosine and sine of `turns` whole circles. Unlike the standard's, they are the same on every platform.
Direction direction(double turns);

} // namespace spawnwell::detail
