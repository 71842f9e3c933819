#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

Index Engine::newest_run(SpawnerId spawner) const {
    Index run = runs_.find(0, spawner.index());
    for (auto slot = waves_.running().rbegin(); run == none && slot != waves_.running().rend(); ++slot)
        run = runs_.find(*slot, spawner.index());
    return run;
}

// The run must be halted. It keeps its monsters, which a spawner that is restarted still owns.
void Engine::open_run(Index run, Random random) {
    Run& own = runs_[run];
    own.phase = Run::Phase::waiting;
    own.is_dead = own.was_stopped = false;

    own.used = own.released = own.batches_out = 0;
    own.opened = clock_.now;
    own.fixed = random;
    Random streams = random.branch(ValueReader::stream_salt);
    for (Random* stream : {&own.pace, &own.choices, &own.spots, &own.traits})
        *stream = Random(streams.next());
    own.deck = own.plan->points;
    own.dealt = 0;
    read_amounts(run);
    runs_.touch(run);
}

void Engine::settle_runs() {
    const auto work = [this](Index run) {
        if (!status_.is_running())
            return;
        if (runs_[run].source().keep)
            work_keep(run);
        else
            work_batches(run);
    };
    runs_.settle(
        waves_.running(), [this](Index run) { judge(run); }, work);
}

void Engine::judge(Index run) {
    Run& own = runs_[run];
    ++tally_.spawner_visits;
    const SpawnerPlan& plan = *own.plan;
    const bool must_stop =
        runs_.is_stopped_by_deaths(run) || inputs_.is_raised(plan.until_signal, own.is_chapters_own());
    if (must_stop && !own.was_stopped) {
        own.was_stopped = true;
        set_spawned(run, true);
        if (plan.source->clear)
            clear_runs(run, run + 1);
    }
    if (own.phase < Run::Phase::running)
        judge_start(run);
    if (own.phase == Run::Phase::running && queue_.of_run(run).batch == none && queue_.of_run(run).reserved == 0 &&
        !draw_.has_picks_left(own))
        set_spawned(run, true);
    if (own.phase == Run::Phase::spawned && runs_.alive(run) == 0 && !own.is_dead) {
        runs_.set_dead(run, true);
        outbox_.post(clock_.now, SpawnerDead{SpawnerId(own.spawner), own.wave});
    }
}

void Engine::judge_start(Index run) {
    Run& own = runs_[run];
    const SpawnerPlan& plan = *own.plan;
    if (own.phase == Run::Phase::waiting) {
        if (runs_.waits_for_others(run) ||
            (own.takes_part && !inputs_.lets_start(plan.after_signal, own.is_chapters_own())))
            return;
        own.phase = Run::Phase::delayed;
        own.met = clock_.now;
        own.waiting_since_wave = clock_.wave_number;
        values_.time_start(own);
    }
    if (own.amount < plan.cheapest_pick)
        return set_spawned(run, true);
    if (own.started > clock_.now)
        return runs_.set_timer(run, own.started);
    runs_.set_timer(run, Time::max());
    own.phase = Run::Phase::running;
    own.started = own.due = clock_.now;
}

void Engine::set_spawned(Index run, bool spawned) {
    if ((runs_[run].phase == Run::Phase::spawned) != spawned)
        halt(run);
    runs_.set_spawned(run, spawned);
}

// Its batch and its reservations lapse.
void Engine::halt(Index run) {
    runs_.set_timer(run, Time::max());
    if (emitter_.is_for(run))
        emitter_.end();
    if (queue_.of_run(run).batch != none)
        queue_.remove(queue_.of_run(run).batch);
    while (queue_.of_run(run).reservations.last != none)
        queue_.remove(queue_.of_run(run).reservations.last);
}

} // namespace spawnwell::detail
