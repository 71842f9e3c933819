#pragma once

#include "spawnwell/spawn/detail/run/value_reader.hpp"

namespace spawnwell::detail {

// Chooses a pick's prefab by its spawner's weights and budget. It keeps each spawner's sums of weights for as long as
// they hold, so that a draw is a binary search. Random weights are drawn anew for each pick.
class PrefabDraw {
public:
    PrefabDraw(const Plan& plan, const Clock& clock, const GameInputs& inputs, const ValueReader& values)
        : plan_(plan), clock_(clock), inputs_(inputs), values_(values) {}

    // For the current plan.
    void reserve();

    // Null if a budget spawner can afford none of weight above 0.
    PrefabId draw(Run& run, std::int64_t budget) {
        return run.plan->draws_picks ? draw_by_weight(run, budget) : run.plan->prefabs.front();
    }
    [[nodiscard]] bool has_picks_left(const Run& run) {
        return run.source().budget ? can_afford_any(run) : run.used < run.amount;
    }

private:
    struct Sums {
        // Of the weights that the budget can afford, up to and including each choice.
        std::vector<double> running;
        // They hold for this k and these variables, within these times and budgets.
        std::int64_t k = 0;
        std::uint64_t variables_revision = 0;
        Span times{0, -1};
        Span budgets;
    };

    SPAWNWELL_DETAIL_APART PrefabId draw_by_weight(Run& run, std::int64_t budget);
    [[nodiscard]] SPAWNWELL_DETAIL_APART bool can_afford_any(const Run& run);
    const std::vector<double>& sums_for(const Run& run, Time at, std::int64_t budget, Random& random);

    const Plan& plan_;
    const Clock& clock_;
    const GameInputs& inputs_;
    const ValueReader& values_;
    // By spawner.
    std::vector<Sums> sums_;
};

} // namespace spawnwell::detail
