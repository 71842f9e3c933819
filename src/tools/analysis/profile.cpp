#include "tools/analysis/profile.hpp"

#include <algorithm>

namespace spawnwell::analysis {

void Profile::widen() {
    for (std::size_t i = 0; i < slices_.size(); ++i)
        slices_[i / 2] = i % 2 == 0 ? slices_[i] : std::max(slices_[i - 1], slices_[i]);
    slices_.resize((slices_.size() + 1) / 2);
    ++shift_;
}

void Profile::set(Time time, std::int64_t level) {
    while (static_cast<std::size_t>(time.count() >> shift_) >= most_slices_)
        widen();
    if (const auto slice = static_cast<std::size_t>(time.count() >> shift_); slice >= slices_.size())
        slices_.resize(slice + 1, level_);
    level_ = level;
    slices_.back() = std::max(slices_.back(), level);
}

void Profile::merge(Profile other) {
    while (shift_ != other.shift_)
        (shift_ < other.shift_ ? *this : other).widen();
    slices_.resize(std::max(slices_.size(), other.slices_.size()));
    for (std::size_t i = 0; i < other.slices_.size(); ++i)
        slices_[i] = std::max(slices_[i], other.slices_[i]);
}

std::int64_t Profile::highest(Time from, Time to) const {
    std::int64_t level = 0;
    const std::int64_t last =
        std::min<std::int64_t>(std::max(from, to - Time(1)).count() >> shift_, std::ssize(slices_) - 1);
    for (std::int64_t i = std::max<std::int64_t>(from.count(), 0) >> shift_; i <= last; ++i)
        level = std::max(level, slices_[static_cast<std::size_t>(i)]);
    return level;
}

} // namespace spawnwell::analysis
