#pragma once

#include "spawnwell/spawn/detail/plan/plan.hpp"

namespace spawnwell::detail {

// For each wave list, spawner and point of an old plan, its place in a new one, or `none`.
struct PlanMatching {
    // Nothing has a place: the new plan is another chapter's.
    explicit PlanMatching(const Plan& before);
    PlanMatching(const Plan& before, const Plan& after);

    // Both give `none` for `none`.
    [[nodiscard]] Index spawner(Index old) const { return old != none ? spawners[old] : none; }
    [[nodiscard]] Index point(Index old) const { return old != none ? points[old] : none; }

    std::vector<Index> lists;
    std::vector<Index> spawners;
    std::vector<Index> points;
};

} // namespace spawnwell::detail
