#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

std::int64_t Engine::monsters_left() const {
    std::int64_t left = 0;
    for (Index slot = plan_.lists.size() > 1 ? 1 : 0; slot < runs_.slot_count(); ++slot) {
        for (auto [run, end] = runs_.in_slot(slot); run < end; ++run) {
            if (runs_[run].source().is_awaited())
                left += runs_.alive(run) + picks_left(runs_[run]) * runs_[run].plan->squad_size;
        }
    }
    // A squad that is half out counts as released, and as alive only as far as it has appeared.
    if (const std::int64_t to_come = emitter_.members_to_come(); to_come > 0) {
        const SpawnerPlan& plan = plan_.spawners[queue_[emitter_.order()].origin.spawner];
        left += plan.source->is_awaited() && (plan.list != 0 || plan_.lists.size() == 1) ? to_come : 0;
    }
    return left;
}

std::int64_t Engine::picks_left(const Run& run) const {
    if (run.phase == Run::Phase::spawned)
        return 0;
    return std::max<std::int64_t>(run.amount - run.used, 0) / run.plan->cheapest_pick;
}

std::span<const Preview> Engine::preview_next_wave() {
    previews_.clear();
    if (!status_.is_running() || waves_.upcoming() == nullptr)
        return previews_;
    const ListPlan& list = plan_.lists[waves_.upcoming()->list];
    const std::int64_t time = (clock_.now + waves_.time_to_next_turn().value_or(Time{})).count();
    previewed_.clear();
    for (Index i = list.first; i < list.first + list.size; ++i) {
        const SpawnerPlan& plan = plan_.spawners[i];
        const Spawner& source = *plan.source;
        const auto k = spawner_k(source, waves_.upcoming()->turn_number);
        if (!k)
            continue;
        const auto window = [&](std::int64_t own) { return Window{{own, own}, {time, time}, inputs_.variables()}; };
        const std::array<Window, 3> windows{window(clock_.wave_number), window(waves_.upcoming()->turn_number),
                                            window(*k)};
        Span amount;
        if (!source.is_endless())
            amount = scaled_span(source.count ? *source.count : *source.budget,
                                 scales_of(plan_.chapter, list.wave, source), &Scale::count, windows);

        amount = {std::min(amount.low, endless_turns), std::min(amount.high, endless_turns)};
        const std::size_t first = previewed_.size();
        Span costs{INT64_MAX, 1};
        for (std::size_t j = 0; j < plan.prefabs.size(); ++j) {
            const std::int64_t cost = plan_.prefabs[plan.prefabs[j].index()].cost;
            const bool is_locked =
                !plan.weights.empty() &&
                bounds(*plan.weights[j], {windows[2].k, {time, endless_time}, inputs_.variables()}).high <= 0;
            if (is_locked || (source.budget && cost > amount.high * 1'000'000))
                continue;
            previewed_.push_back(plan.prefabs[j]);
            costs = {std::min(costs.low, cost), std::max(costs.high, cost)};
        }
        if (source.budget)
            amount = {amount.low * 1'000'000 / costs.high, amount.high * 1'000'000 / costs.low};
        if (source.is_endless() || amount.high > 0)
            previews_.push_back({SpawnerId(i), std::span(previewed_).subspan(first), !source.squad.empty(),
                                 source.is_endless(), amount.low, amount.high});
    }
    return previews_;
}

SpawnerStatus Engine::status(SpawnerId spawner) const {
    const Index run = newest_run(spawner);
    return run != none ? status_of(run) : SpawnerStatus{};
}

SpawnerStatus Engine::status_of(Index run) const {
    const Run& own = runs_[run];
    const Spawner& source = own.source();
    SpawnerStatus status;
    status.waits_for = Wait::nothing;
    status.alive = runs_.alive(run);
    status.reserved = queue_.of_run(run).reserved;
    status.keep = own.keep;
    if (own.plan->keep_varies && own.takes_part && !inputs_.keep(own.spawner))
        status.keep = values_.keep_of(own);
    status.released = own.released;
    status.has_spawned = own.phase == Run::Phase::spawned;
    status.is_dead = own.is_dead;
    if (!source.is_endless() || !own.takes_part || status.has_spawned)
        status.picks_left = picks_left(own);

    const auto wait_until = [&status](Wait wait, Time time) {
        status.waits_for = wait;
        status.until = time;
    };
    if (own.phase == Run::Phase::waiting) {
        find_condition(own, status);
    } else if (own.phase == Run::Phase::delayed) {
        wait_until(Wait::delay, own.started);
    } else if (status.has_spawned || (source.keep && queue_.of_run(run).reserved == 0)) {
        status.waits_for = own.is_dead ? Wait::nothing : Wait::deaths;
        if (queue_.of_run(run).children.first != none)
            find_blocker(queue_.of_run(run).children.first, status);
    } else if (source.keep) {
        Index first = queue_.of_run(run).reservations.first;
        for (Index order = first; order != none; order = queue_[order].links.next)
            first = queue_.rank(order) < queue_.rank(first) ? order : first;
        if (const Time due(queue_.rank(first).due); due > clock_.now)
            wait_until(Wait::due, due);
        else
            find_blocker(first, status);
    } else if (own.due > clock_.now) {
        wait_until(Wait::due, own.due);
    } else if (queue_.of_run(run).batch != none && queue_.of_run(run).batch != emitter_.order()) {
        status.waits_for = queue_.is_inside(queue_.of_run(run).batch) ? Wait::nothing : Wait::own_cap;
        find_blocker(queue_.of_run(run).batch, status);
    }
    return status;
}

void Engine::find_condition(const Run& run, SpawnerStatus& status) const {
    const SpawnerPlan& plan = *run.plan;

    if (run.takes_part && !inputs_.lets_start(plan.after_signal, run.is_chapters_own()))
        status.waits_for = Wait::signal;
    for (const Wait wait : {Wait::other_dead, Wait::other_spawned}) {
        for (const Index group : wait == Wait::other_dead ? plan.after_dead : plan.after_spawned) {
            for (const Index member : plan_.lists[plan.list].groups[group].members) {
                const Run& other = runs_[runs_.in_slot(run.turn_slot).first + member];
                if (wait == Wait::other_dead ? !other.is_dead : other.phase != Run::Phase::spawned) {
                    status.waits_for = wait;
                    status.other = SpawnerId(other.spawner);
                    return;
                }
            }
        }
    }
}

void Engine::find_blocker(Index order, SpawnerStatus& status) const {
    const SpawnQueue::Blocker blocker = queue_.blocker(order);
    if (blocker.is_chapter_cap || blocker.pool)
        status.waits_for = blocker.pool ? Wait::pool : Wait::chapter_cap;
    status.pool = blocker.pool;
}

} // namespace spawnwell::detail
