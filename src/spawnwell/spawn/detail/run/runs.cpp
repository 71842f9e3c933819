#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

void Engine::settle_runs() {
    const auto judge = [this](Index run) {
        ++tally_.spawner_visits;
        if (rules_.stop_if_due(run) && runs_[run].source().clear)
            clear_runs(run, run + 1);
        if (rules_.judge(run))
            outbox_.post(clock_.now, SpawnerDead{SpawnerId(runs_[run].spawner), runs_[run].wave});
    };
    runs_.settle(waves_.running(), judge, [this](Index run) { rules_.work(run); });
}

// Its batch and its reservations lapse, even one that is half out.
void Engine::halt(Index run) {
    if (emitter_.is_for(run))
        emitter_.end();
    rules_.halt(run);
}

} // namespace spawnwell::detail
