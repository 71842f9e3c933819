#pragma once

#include "spawnwell/spawn/detail/run/value_reader.hpp"

namespace spawnwell::detail {

// Chooses a pick's prefab by its spawner's weights and budget.
class PrefabDraw {
public:
    PrefabDraw(const Plan& plan, const Clock& clock, const ValueReader& values)
        : plan_(plan), clock_(clock), values_(values) {}

    void reserve(std::size_t choices) { weights_.reserve(choices); }

    // Null if a budget spawner can afford none of weight above 0.
    PrefabId draw(Run& run, std::int64_t budget) {
        return run.plan->draws_picks ? draw_by_weight(run, budget) : run.plan->prefabs.front();
    }
    [[nodiscard]] bool has_picks_left(const Run& run) const {
        return run.source().budget ? can_afford_any(run) : run.used < run.amount;
    }

private:
    SPAWNWELL_DETAIL_APART PrefabId draw_by_weight(Run& run, std::int64_t budget);
    [[nodiscard]] SPAWNWELL_DETAIL_APART bool can_afford_any(const Run& run) const;

    const Plan& plan_;
    const Clock& clock_;
    const ValueReader& values_;
    // Scratch: running sums.
    std::vector<double> weights_;
};

} // namespace spawnwell::detail
