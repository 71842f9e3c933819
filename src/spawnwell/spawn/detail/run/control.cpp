#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

bool Engine::raise(std::string_view name) {
    const SignalId signal = names_.signals.find(name);
    if (!inputs_.raise(signal, clock_.now))
        return false;
    wake_listeners(signal);
    return true;
}

void Engine::assume_raised(std::string_view name, bool assumed) {
    const SignalId signal = names_.signals.add(name);
    inputs_.assume_raised(signal, assumed);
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
    if (!inputs_.set_variable(name, number))
        return false;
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
    if (!inputs_.set_keep(spawner.index(), count))
        return false;
    const SpawnerPlan& plan = plan_.spawners[spawner.index()];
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
    inputs_.lower(plan.after_signal);
    inputs_.lower(plan.until_signal);
    halt(run);
    set_spawned(run, false);
    set_dead(run, false);
    open_run(run, runs_[run].turn, spawner.index(), runs_[run].fixed.branch(0));
    return true;
}

} // namespace spawnwell::detail
