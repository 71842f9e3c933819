#pragma once

#include "spawnwell/spawn/detail/plan/plan.hpp"

namespace spawnwell::detail {

// The wave numbers that turns have after an edit.
struct Renumbering {
    // For a turn that is not running, it may give the number of one that is.
    [[nodiscard]] std::uint32_t operator()(std::uint32_t old) const;
    [[nodiscard]] bool is_running(std::uint32_t old) const;

    // Each running turn's old number with its new one.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> running;
    // What is added to any other.
    std::int64_t shift = 0;
};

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
    // It depends on how far the chapter has come, so WaveProgress fills it in.
    Renumbering wave;
};

// Whether a saved chapter is an earlier version of this one. A name that a designer gave decides that. Else they must
// have the same file's name, and the spawners of the smaller must have half of their content in the other.
bool is_same_level(const Chapter& saved, const Chapter& present);

} // namespace spawnwell::detail
