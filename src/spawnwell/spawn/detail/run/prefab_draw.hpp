#pragma once

#include "spawnwell/spawn/detail/run/prefab_caps.hpp"
#include "spawnwell/spawn/detail/run/value_reader.hpp"

namespace spawnwell::detail {

// Chooses a spawner's picks: from its bag, or by its weights, its budget and its prefabs' caps. It keeps each spawner's
// sums of weights for as long as they hold, so that a draw is a binary search. Random weights are drawn anew for each
// pick.
class PrefabDraw {
public:
    PrefabDraw(const Plan& plan, const Clock& clock, const GameInputs& inputs, const ValueReader& values,
               PrefabCaps& caps)
        : plan_(plan), clock_(clock), inputs_(inputs), values_(values), caps_(caps) {}

    // For the current plan.
    void reserve();

    // For a keep spawner.
    Pick draw_one(Run& run) { return run.plan->pick_of(run.plan->draws_picks ? draw(run, 0) : 0); }
    // Fills the run's `picks` with up to `batch_picks`, and makes that their number. Its budget or the caps may allow
    // fewer.
    void draw_batch(Run& run);
    [[nodiscard]] bool has_picks_left(const Run& run) {
        return run.source().budget ? can_afford_any(run) : run.used < run.amount;
    }

private:
    struct Sums {
        // Of the weights that the budget can afford, up to and including each choice.
        std::vector<double> running;
        // They hold for this k and turn and these variables, within these times and budgets.
        std::int64_t k = 0;
        Time turn_start{};
        std::uint64_t variables_revision = 0;
        Span times{0, -1};
        Span budgets;

        // Only where some prefab has a cap: each weight, and those of the choices that had room at this change of the
        // caps.
        std::vector<double> weights;
        SumTree<double> with_room;
        std::optional<std::uint64_t> caps_revision;
        // At each prefab's first place in `SpawnerPlan::capped`: its room then, as far as one pick can use it.
        std::vector<std::int64_t> rooms;
    };

    // `none` if a budget can afford none of weight above 0, or the batch has room for none.
    SPAWNWELL_DETAIL_APART Index draw(Run& run, std::int64_t budget);
    Index draw_under_caps(Run& run, Sums& sums);
    Index draw_for_batch(Run& run, const Sums& sums) const;
    [[nodiscard]] bool has_room(const Choice& choice) const;
    void follow_caps(const SpawnerPlan& plan, Sums& sums) const;
    [[nodiscard]] SPAWNWELL_DETAIL_APART bool can_afford_any(const Run& run);
    Sums& sums_for(const Run& run, Time at, std::int64_t budget, Random& random);

    // Whether `holds(prefab, monsters)` for each of the choice's prefabs that has a cap.
    template <class Holds>
    bool all_capped(const Choice& choice, Holds holds) const;
    void count_in_batch(const Choice& choice, std::int64_t picks);

    const Plan& plan_;
    const Clock& clock_;
    const GameInputs& inputs_;
    const ValueReader& values_;
    PrefabCaps& caps_;
    // By spawner.
    std::vector<Sums> sums_;
    // For each prefab that has a cap: how many the batch that is being drawn has.
    PrefabMap<std::int64_t> in_batch_;
};

} // namespace spawnwell::detail
