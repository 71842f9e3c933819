#include "spawnwell/spawn/detail/run/prefab_draw.hpp"

namespace spawnwell::detail {

void PrefabDraw::reserve() {
    sums_.assign(plan_.spawners.size(), {});
    for (std::size_t i = 0; i < sums_.size(); ++i)
        sums_[i].running.reserve(plan_.spawners[i].draws_picks ? plan_.spawners[i].weights.size() : 0);
}

const std::vector<double>& PrefabDraw::sums_for(const Run& run, Time at, std::int64_t budget, Random& random) {
    const SpawnerPlan& plan = *run.plan;
    const Moment moment = plan.weights_vary ? values_.moment_of(run, at) : Moment{};
    const std::uint64_t revision = plan.weights_vary ? inputs_.variables_revision() : 0;
    Sums& sums = sums_[run.spawner];
    const auto is_within = [](std::int64_t number, Span span) { return span.low <= number && number <= span.high; };
    if (!plan.has_random_weights && sums.k == moment.k && sums.variables_revision == revision &&
        is_within(moment.now.count(), sums.times) && is_within(budget, sums.budgets))
        return sums.running;

    sums.k = moment.k;
    sums.variables_revision = revision;
    sums.times = {moment.now.count(), INT64_MAX};
    sums.budgets = {INT64_MIN, INT64_MAX};
    sums.running.clear();
    double total = 0;
    for (std::size_t i = 0; i < plan.weights.size(); ++i) {
        const std::int64_t cost = plan.source->budget ? plan_.prefabs[plan.prefabs[i].index()].cost : INT64_MIN;
        if (cost <= budget) {
            // Capped, so that the sum stays finite.
            total += std::min(evaluate(*plan.weights[i], moment, random), 1e300);
            sums.budgets.low = std::max(sums.budgets.low, cost);
            sums.times.high = std::min(sums.times.high, next_change(*plan.weights[i], moment).count() - 1);
        } else {
            sums.budgets.high = std::min(sums.budgets.high, cost - 1);
        }
        sums.running.push_back(total);
    }
    return sums.running;
}

PrefabId PrefabDraw::draw_by_weight(Run& run, std::int64_t budget) {
    const std::vector<double>& sums = sums_for(run, clock_.now, budget, run.choices);
    const double total = sums.back();
    if (total <= 0)
        return run.source().budget ? PrefabId{} : run.plan->prefabs.front();
    const double drawn = run.choices.unit() * total;
    const auto is_passed = [=](double sum) { return sum <= drawn && sum < total; };
    return run.plan
        ->prefabs[static_cast<std::size_t>(std::partition_point(sums.begin(), sums.end(), is_passed) - sums.begin())];
}

bool PrefabDraw::can_afford_any(const Run& run) {
    const SpawnerPlan& plan = *run.plan;
    const Time at = std::max(clock_.now, run.due);
    if (Random unused; !plan.has_random_weights)
        return sums_for(run, at, run.amount - run.used, unused).back() > 0;
    const Moment moment = values_.moment_of(run, at);
    const Window then{{moment.k, moment.k}, {at.count(), at.count()}, moment.variables};
    for (std::size_t i = 0; i < plan.weights.size(); ++i) {
        if (plan_.prefabs[plan.prefabs[i].index()].cost <= run.amount - run.used &&
            bounds(*plan.weights[i], then).high > 0)
            return true;
    }
    return false;
}

} // namespace spawnwell::detail
