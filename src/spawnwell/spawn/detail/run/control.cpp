#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

bool Engine::raise(std::string_view name) {
    const SignalId signal = names_.signals.find(name);
    if (signal.index() >= plan_.uses_signal.size() || !plan_.uses_signal[signal.index()])
        return false;
    signals_[signal.index()].raised = clock_.now;
    wake_listeners(signal);
    return true;
}

void Engine::assume_raised(std::string_view name, bool assumed) {
    const SignalId signal = names_.signals.add(name);
    signals_.resize(names_.signals.size());
    signals_[signal.index()].is_assumed = assumed;
    wake_listeners(signal);
}

void Engine::wake_listeners(SignalId signal) {
    clock_.unsettled = true;
    for (const Turn& turn : turns_) {
        if (turn.list == none)
            continue;
        const auto& listeners = list_of(turn).listeners;
        auto listener = std::lower_bound(listeners.begin(), listeners.end(), std::pair(signal, Index{0}));
        for (; listener != listeners.end() && listener->first == signal; ++listener)
            touch(turn.first_run + listener->second);
    }
}

bool Engine::set_variable(std::string_view name, std::int64_t number) {
    const auto found = plan_.variables.find(name);
    if (found == plan_.variables.end() || number < found->second->min.value || number > found->second->max.value)
        return false;
    settings_.find(name)->second = number;
    const std::int64_t steps = number - found->second->min.value;
    variables_.find(name)->second = {steps, steps};
    for (const Turn& turn : turns_) {
        if (turn.list == none || !status_.is_running())
            continue;
        touch(turn, list_of(turn).varying_keeps);
        for (Index i = 0; i < list_of(turn).size && !clock_.has_begun; ++i)
            read_amounts(turn.first_run + i);
    }
    return true;
}

bool Engine::set_keep(SpawnerId spawner, std::optional<std::int64_t> count) {
    if (spawner.index() >= plan_.spawners.size() || count.value_or(0) < 0 || count.value_or(0) > limits::count)
        return false;
    const SpawnerPlan& plan = plan_.spawners[spawner.index()];
    if (!plan.source->keep)
        return false;
    keep_overrides_[spawner.index()] = count.value_or(-1);
    for (const Turn& turn : turns_) {
        if (turn.list != plan.list || !status_.is_running())
            continue;
        const Index run = turn.first_run + spawner.index() - list_of(turn).first;
        if (runs_[run].takes_part)
            read_keep(run);
        touch(run);
    }
    return true;
}

bool Engine::restart_spawner(SpawnerId spawner) {
    const Index run = status_.is_running() ? newest_run(spawner) : none;
    if (run == none)
        return false;
    const SpawnerPlan& plan = plan_.spawners[spawner.index()];
    for (const SignalId signal : {plan.after_signal, plan.until_signal}) {
        if (signal)
            signals_[signal.index()].raised = Time(-1);
    }
    halt(run);
    set_spawned(run, false);
    set_dead(run, false);
    open_run(run, runs_[run].turn, spawner.index(), runs_[run].fixed.branch(0));
    return true;
}

PointState* Engine::find_point(std::string_view name) {
    const auto found = plan_.points.find(name);
    return found != plan_.points.end() ? &points_[found->second] : nullptr;
}

} // namespace spawnwell::detail
