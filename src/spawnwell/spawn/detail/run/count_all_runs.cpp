#include "spawnwell/spawn/detail/run/count_all_runs.hpp"

namespace spawnwell::detail {

void CountAllRuns::reserve() {
    const std::size_t runs = plan_.counts_all ? runs_.size() : 0;
    reserving_.reserve(runs);
    on_demand_.reserve(runs);
    is_on_demand_.resize(runs);
    invalidate();
}

bool CountAllRuns::needs_no_reservations(Index run) const {
    const SpawnerPlan& plan = *runs_[run].plan;
    const Spawner& source = *plan.source;
    const bool is_due_at_once = !source.respawn.formula && source.respawn.number == 0 && !source.first_respawn;
    return is_due_at_once && !plan.draws_picks && !offers_ && !plan_.chapter.max_alive && plan.capped.empty() &&
           !queue_.is_bounded(plan.choices.front().prefab) && queue_.of_run(run).reserved == 0 &&
           inputs_.has_point_on(plan) && !inputs_.is_resting(runs_[run].spawner);
}

bool CountAllRuns::is_on_demand(Index run) {
    const bool is_now = needs_no_reservations(run);
    is_stale_ = is_stale_ || is_now != is_on_demand_[run];
    return is_now;
}

std::span<const Index> CountAllRuns::reserving() {
    sort_if_stale();
    return reserving_;
}

Index CountAllRuns::first_below_keep(std::int64_t alive) {
    sort_if_stale();
    const auto first = std::partition_point(on_demand_.begin(), on_demand_.end(),
                                            [alive](const OnDemand& one) { return one.highest_keep <= alive; });
    return first != on_demand_.end() ? first->run : none;
}

void CountAllRuns::sort_if_stale() {
    if (!std::exchange(is_stale_, false))
        return;
    reserving_.clear();
    on_demand_.clear();
    const auto add_turn = [this](Index slot) {
        for (const Index place : plan_.lists[waves_[slot].list].count_all) {
            const Index run = runs_.in_slot(slot).first + place;
            if (runs_[run].phase != Run::Phase::running)
                continue;
            is_on_demand_[run] = needs_no_reservations(run);
            if (is_on_demand_[run])
                on_demand_.push_back({run});
            else
                reserving_.push_back(run);
        }
    };
    if (runs_.is_open(0))
        add_turn(0);
    std::for_each(waves_.running().begin(), waves_.running().end(), add_turn);

    const auto place_in_line = [this](const OnDemand& one) {
        return std::pair(runs_[one.run].spawner, runs_[one.run].wave);
    };
    std::sort(on_demand_.begin(), on_demand_.end(),
              [&](const OnDemand& a, const OnDemand& b) { return place_in_line(a) < place_in_line(b); });
    std::int64_t highest = 0;
    for (OnDemand& one : on_demand_)
        one.highest_keep = highest = std::max(highest, runs_[one.run].keep);
}

} // namespace spawnwell::detail
