#pragma once

#include "tools/internals/ranges.hpp"

#include <map>

namespace spawnwell::analysis {

// Any amount past the format's limit. Sums and products stop here.
inline constexpr std::int64_t unbounded = limits::count + 1;

constexpr std::int64_t plus(std::int64_t left, std::int64_t right) {
    return std::min(left + right, unbounded);
}
constexpr std::int64_t times(std::int64_t left, std::int64_t right) {
    return std::min(std::min(left, unbounded) * std::min(right, unbounded), unbounded);
}

// A pool's objects are counted in several ways, each of which can give the lowest bound.
enum class Share : std::uint8_t {
    all,
    // Those that the chapter's maxAlive holds back, and the rest.
    capped,
    uncapped,
    // In place of the others where bodies linger: all that ever spawn.
    ever,
};

// A share of the pool of the prefab at some place in the chapter.
using Column = std::pair<std::size_t, Share>;
using Amounts = std::map<Column, std::int64_t>;

// The most objects that one spawner can hold in one turn.
class Demand {
public:
    explicit Demand(const PrefabIndex& prefab_index);

    // False if the prefabs' descendants are too many to follow.
    [[nodiscard]] bool is_known() const { return !lines_.empty() || prefab_index_.chapter.prefabs.empty(); }

    // `length` is the longest that the turn can be, in microseconds.
    [[nodiscard]] Amounts of(const Spawner& spawner, SpawnerRanges view, std::int64_t length) const;

private:
    // What one monster and its descendants can need.
    [[nodiscard]] Amounts line_of(std::size_t prefab, bool ignores_cap) const;

    const PrefabIndex& prefab_index_;
    std::vector<std::map<std::size_t, std::int64_t>> lines_;
    std::vector<bool> lingers_;
};

} // namespace spawnwell::analysis
