#include "spawnwell/spawn/detail/run/prefab_draw.hpp"

namespace spawnwell::detail {

PrefabId PrefabDraw::draw_by_weight(Run& run, std::int64_t budget) {
    const SpawnerPlan& plan = *run.plan;
    const Moment moment = values_.moment_of(run, clock_.now);
    weights_.clear();
    double total = 0;
    for (std::size_t i = 0; i < plan.weights.size(); ++i) {
        const bool can_afford = !plan.source->budget || plan_.prefabs[plan.prefabs[i].index()].cost <= budget;
        // Capped, so that the sum stays finite.
        total += can_afford ? std::min(evaluate(*plan.weights[i], moment, run.choices), 1e300) : 0;
        weights_.push_back(total);
    }
    if (total <= 0)
        return plan.source->budget ? PrefabId{} : plan.prefabs.front();
    const auto last = std::lower_bound(weights_.begin(), weights_.end(), total);
    const auto chosen = std::upper_bound(weights_.begin(), last, run.choices.unit() * total);
    return plan.prefabs[static_cast<std::size_t>(chosen - weights_.begin())];
}

bool PrefabDraw::can_afford_any(const Run& run) const {
    const SpawnerPlan& plan = *run.plan;
    const Moment moment = values_.moment_of(run, std::max(clock_.now, run.due));
    const Window then{{moment.k, moment.k}, {moment.now.count(), moment.now.count()}, moment.variables};
    for (std::size_t i = 0; i < plan.weights.size(); ++i) {
        if (plan_.prefabs[plan.prefabs[i].index()].cost <= run.amount - run.used &&
            bounds(*plan.weights[i], then).high > 0)
            return true;
    }
    return false;
}

} // namespace spawnwell::detail
