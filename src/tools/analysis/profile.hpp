#pragma once

#include "spawnwell/chapter/units.hpp"

#include <vector>

namespace spawnwell::analysis {

// A number over time, in fixed memory: its highest level in each of a row of slices, which widen as time goes on.
class Profile {
public:
    explicit Profile(std::size_t most_slices = 256) : most_slices_(most_slices) {}

    // Times must not go back.
    void set(Time time, std::int64_t level);
    // Takes the higher of the two at each time. The order of merges makes no difference.
    void merge(Profile other);

    // The highest level from `from` up to but not including `to`, to the nearest slice.
    [[nodiscard]] std::int64_t highest(Time from, Time to) const;

private:
    void widen();

    std::size_t most_slices_;
    // A slice is 2 to the power of this many microseconds.
    int shift_ = 10;
    std::int64_t level_ = 0;
    std::vector<std::int64_t> slices_;
};

} // namespace spawnwell::analysis
