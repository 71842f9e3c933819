#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

Index Engine::newest_run(SpawnerId spawner) const {
    if (spawner.index() >= plan_.spawners.size() || turns_[0].list == none)
        return none;
    const Index list = plan_.spawners[spawner.index()].list;
    if (list == 0)
        return spawner.index();
    const auto turn =
        std::find_if(running_.rbegin(), running_.rend(), [&](Index one) { return turns_[one].list == list; });
    return turn != running_.rend() ? turns_[*turn].first_run + spawner.index() - plan_.lists[list].first : none;
}

// The run must be halted. It keeps its monsters, which a spawner that is restarted still owns.
void Engine::open_run(Index run, Index turn, Index spawner, Random random) {
    Run& own = runs_[run];
    own.phase = Run::Phase::waiting;
    own.is_dead = own.was_stopped = false;
    own.spawner = spawner;
    own.plan = &plan_.spawners[spawner];
    own.turn = turn;
    own.used = own.released = own.batches_out = 0;
    own.opened = clock_.now;
    own.fixed = random;
    Random streams = random.branch(stream_salt);
    for (Random* stream : {&own.pace, &own.choices, &own.spots, &own.traits})
        *stream = Random(streams.next());
    own.deck = plan_of(own).points;
    own.dealt = 0;
    read_amounts(run);
    touch(run);
}

void Engine::touch(const Turn& turn, std::span<const Index> spawners) {
    for (const Index spawner : spawners)
        touch(turn.first_run + spawner);
}

// First every spawner meets its conditions or stops, and only then does any reserve or make a batch.
void Engine::settle_runs() {
    while (!run_timers_.empty() && runs_[run_timers_.top(runs_)].node.rank.due <= clock_.now.count()) {
        const Index run = run_timers_.top(runs_);
        set_timer(run, Time::max());
        touch(run);
    }
    while (!to_judge_.empty() || population_changed_) {
        for (std::size_t i = 0; i < to_judge_.size(); ++i) { // NOLINT(modernize-loop-convert): the list grows
            const Index run = to_judge_[i];
            runs_[run].needs_judging = false;
            judge(run);
            if (runs_[run].phase == Run::Phase::running && !std::exchange(runs_[run].needs_work, true))
                to_work_.push_back(run);
            // Dropping the part that is done keeps the list within the room that was made for it.
            if (i * 2 >= to_judge_.capacity()) [[unlikely]] {
                to_judge_.erase(to_judge_.begin(), to_judge_.begin() + static_cast<std::ptrdiff_t>(i));
                i = 0;
            }
        }
        to_judge_.clear();
        if (std::exchange(population_changed_, false)) {
            touch(turns_[0], plan_.lists[0].count_all);
            for (const Index turn : running_)
                touch(turns_[turn], list_of(turns_[turn]).count_all);
        }
        if (!to_judge_.empty())
            continue;
        for (const Index run : to_work_) {
            runs_[run].needs_work = false;
            if (runs_[run].phase != Run::Phase::running || !status_.is_running())
                continue;
            if (plan_of(runs_[run]).source->keep)
                work_keep(run);
            else
                work_batches(run);
        }
        to_work_.clear();
    }
}

void Engine::judge(Index run) {
    Run& own = runs_[run];
    if (own.phase == Run::Phase::unused)
        return;
    ++tally_.spawner_visits;
    const SpawnerPlan& plan = plan_of(own);
    const bool must_stop =
        (!plan.until_dead.empty() && own.unmet_stops == 0) || inputs_.is_raised(plan.until_signal, own.turn == 0);
    if (must_stop && !own.was_stopped) {
        own.was_stopped = true;
        set_spawned(run, true);
        if (plan.source->clear)
            clear_runs(run, 1);
    }
    if (own.phase < Run::Phase::running)
        judge_start(run);
    if (own.phase == Run::Phase::running && own.batch == none && own.reserved == 0 && !has_picks_left(own))
        set_spawned(run, true);
    if (own.phase == Run::Phase::spawned && own.alive == 0 && !own.is_dead) {
        set_dead(run, true);
        outbox_.post(clock_.now, SpawnerDead{SpawnerId(own.spawner), turns_[own.turn].wave});
    }
}

void Engine::judge_start(Index run) {
    Run& own = runs_[run];
    const SpawnerPlan& plan = plan_of(own);
    if (own.phase == Run::Phase::waiting) {
        if (own.unmet_waits > 0 || (own.takes_part && !inputs_.lets_start(plan.after_signal, own.turn == 0)))
            return;
        own.phase = Run::Phase::delayed;
        own.met = clock_.now;
        own.waiting_since_wave = clock_.wave_number;
        time_start(own);
    }
    if (own.amount < (plan.source->budget ? plan.least_cost : 1))
        return set_spawned(run, true);
    if (own.started > clock_.now)
        return set_timer(run, own.started);
    set_timer(run, Time::max());
    own.phase = Run::Phase::running;
    own.started = own.due = clock_.now;
}

void Engine::time_start(Run& run) {
    Random random = run.fixed.branch(delay_salt);
    run.started = run.met + read_time(run, plan_of(run).source->delay, run.met, random);
}

void Engine::set_spawned(Index run, bool spawned) {
    Run& own = runs_[run];
    if ((own.phase == Run::Phase::spawned) == spawned)
        return;
    halt(run);
    own.phase = spawned ? Run::Phase::spawned : Run::Phase::waiting;
    const Index change = spawned ? Index{0} - 1 : 1;
    Turn& turn = turns_[own.turn];
    const SpawnerPlan& plan = plan_of(own);
    turn.goal.unspawned += plan.source->is_awaited() ? change : 0;
    if (plan.group == none || (turn.groups[plan.group].unspawned += change) != (spawned ? 0 : 1))
        return;
    for (const Index dependent : list_of(turn).groups[plan.group].wait_for_spawned) {
        runs_[turn.first_run + dependent].unmet_waits += change;
        touch(turn.first_run + dependent);
    }
}

void Engine::set_dead(Index run, bool dead) {
    Run& own = runs_[run];
    if (std::exchange(own.is_dead, dead) == dead)
        return;
    const Index change = dead ? Index{0} - 1 : 1;
    Turn& turn = turns_[own.turn];
    const SpawnerPlan& plan = plan_of(own);
    turn.goal.unfinished += plan.source->is_awaited() ? change : 0;
    if (plan.group == none || (turn.groups[plan.group].unfinished += change) != (dead ? 0 : 1))
        return;
    const GroupPlan& group = list_of(turn).groups[plan.group];
    for (const Index dependent : group.wait_for_dead)
        runs_[turn.first_run + dependent].unmet_waits += change;
    for (const Index dependent : group.stop_at_dead)
        runs_[turn.first_run + dependent].unmet_stops += change;
    touch(turn, group.wait_for_dead);
    touch(turn, group.stop_at_dead);
}

// Its batch and its reservations lapse.
void Engine::halt(Index run) {
    set_timer(run, Time::max());
    Run& own = runs_[run];
    if (release_.order != none && orders_[release_.order].kind != Order::Kind::children &&
        orders_[release_.order].origin.run == run)
        end_release();
    if (own.batch != none)
        remove_order(own.batch);
    while (own.reservations.last != none)
        remove_order(own.reservations.last);
}

void Engine::set_timer(Index run, Time due) {
    Run& own = runs_[run];
    if (own.has_timer) {
        if (own.node.rank.due == due.count())
            return;
        run_timers_.erase(runs_, run);
    }
    own.has_timer = due != Time::max();
    own.node.rank = {due.count(), run};
    if (own.has_timer)
        run_timers_.push(runs_, run);
}

} // namespace spawnwell::detail
