#include "spawnwell/spawn/detail/run/spawner_rules.hpp"

namespace spawnwell::detail {

namespace {

constexpr Time retry_delay = std::chrono::milliseconds(100);

bool offers(const SpawnerPlan& spawner, PrefabId prefab) {
    return std::find(spawner.prefabs.begin(), spawner.prefabs.end(), prefab) != spawner.prefabs.end();
}

} // namespace

void SpawnerRules::open_turn(Index slot, const Turn& turn) {
    runs_.open_slot(slot, turn);
    for (auto [run, end] = runs_.in_slot(slot); run < end; ++run)
        open_run(run, values_.stream_of(runs_[run]));
    runs_.count_conditions(slot);
}

void SpawnerRules::restart(Index run) {
    halt(run);
    runs_.set_spawned(run, false);
    runs_.set_dead(run, false);
    open_run(run, runs_[run].fixed.branch(0));
}

void SpawnerRules::open_run(Index run, Random random) {
    SPAWNWELL_ASSERT(queue_.of_run(run).batch == none && queue_.of_run(run).reserved == 0,
                     "a run is halted before it starts");
    Run& own = runs_[run];
    own.phase = Run::Phase::waiting;
    own.is_dead = own.was_stopped = false;
    own.used = own.emitted = own.batches_out = 0;
    own.opened = clock_.now;
    own.fixed = random;
    Random streams = random.branch(ValueReader::stream_salt);
    for (Random* stream : {&own.pace, &own.choices, &own.spots, &own.monsters})
        *stream = Random(streams.next());
    own.deck = own.plan->points;
    own.dealt = 0;
    read_amounts(run);
    runs_.touch(run);
}

void SpawnerRules::read_amounts(Index run) {
    Run& own = runs_[run];
    own.takes_part = own.is_chapters_own() || spawner_k(own.source(), own.turn_number);
    own.amount = own.keep = 0;
    if (!own.takes_part)
        return;
    own.amount = values_.read_amount(own);
    if (own.source().keep)
        read_keep(run);
    else
        own.batch_size = values_.read_batch_size(own);
}

void SpawnerRules::read_keep(Index run) {
    Run& own = runs_[run];
    own.keep = values_.read_keep(own);
    if (own.phase == Run::Phase::running)
        runs_.set_timer(run, own.plan->keep_varies && !inputs_.keep(own.spawner) ? values_.next_keep_change(own)
                                                                                 : Time::max());
}

void SpawnerRules::halt(Index run) {
    runs_.set_timer(run, Time::max());
    const SpawnQueue::RunOrders& orders = queue_.of_run(run);
    if (orders.batch != none)
        queue_.remove(orders.batch);
    while (orders.reservations.last != none)
        queue_.remove(orders.reservations.last);
}

void SpawnerRules::finish_spawning(Index run) {
    halt(run);
    runs_.set_spawned(run, true);
}

bool SpawnerRules::stop_if_due(Index run) {
    Run& own = runs_[run];
    const bool must_stop =
        runs_.is_stopped_by_deaths(run) || inputs_.is_raised(own.plan->until_signal, own.is_chapters_own());
    if (!must_stop || std::exchange(own.was_stopped, true))
        return false;
    finish_spawning(run);
    return true;
}

bool SpawnerRules::judge(Index run) {
    const Run& own = runs_[run];
    const SpawnQueue::RunOrders& orders = queue_.of_run(run);
    if (own.phase < Run::Phase::running)
        judge_start(run);
    if (own.phase == Run::Phase::running && orders.batch == none && orders.reserved == 0 && !draw_.has_picks_left(own))
        finish_spawning(run);
    if (own.phase != Run::Phase::spawned || runs_.alive(run) > 0 || own.is_dead)
        return false;
    runs_.set_dead(run, true);
    return true;
}

void SpawnerRules::judge_start(Index run) {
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
        return finish_spawning(run);
    if (own.started > clock_.now)
        return runs_.set_timer(run, own.started);
    runs_.set_timer(run, Time::max());
    own.phase = Run::Phase::running;
    own.started = own.due = clock_.now;
}

void SpawnerRules::work(Index run) {
    if (!status_.is_running())
        return;
    if (runs_[run].source().keep)
        work_keep(run);
    else
        work_batches(run);
}

void SpawnerRules::work_keep(Index run) {
    Run& own = runs_[run];
    const SpawnQueue::RunOrders& orders = queue_.of_run(run);
    const Spawner& source = own.source();
    if (own.plan->keep_varies)
        read_keep(run);
    const std::int64_t alive = source.count_all ? tally_.alive + tally_.waiting_children : runs_.alive(run);
    const std::int64_t wanted =
        std::clamp<std::int64_t>(own.keep - alive, 0, std::max<std::int64_t>(own.amount - own.used, 0));
    if (orders.reserved > wanted) {
        while (orders.reserved > wanted)
            queue_.remove(orders.reservations.last);
        runs_.touch(run);
    }
    if (orders.reserved == wanted)
        return;
    status_.count_in_instant(wanted - orders.reserved, source.place, &source);
    if (tally_.reserved + wanted - orders.reserved > limits::count)
        status_.stop_for_flood(source.place, &source, "reserved spawns");
    own.waiting_since_wave = clock_.wave_number;
    const Value& respawn = source.first_respawn && clock_.now == own.started ? *source.first_respawn : source.respawn;
    while (orders.reserved < wanted && status_.is_running()) {
        const Index order = queue_.add_reservation(draw_.draw(own, 0), own.origin(run));
        queue_.enter(order, clock_.now + values_.read_time(own, respawn, clock_.now, own.pace));
    }
}

void SpawnerRules::work_batches(Index run) {
    Run& own = runs_[run];
    const SpawnQueue::RunOrders& orders = queue_.of_run(run);
    if (own.due > clock_.now)
        return runs_.set_timer(run, own.due);
    if (orders.batch == none)
        make_batch(run);
    if (orders.batch == none)
        return;
    // Over its own cap, a batch is passed over: it keeps its due time but sets nothing aside.
    const std::optional<Whole>& cap = own.source().max_alive;
    if (cap && runs_.alive(run) + own.batch_picks * own.plan->squad_size > cap->value)
        queue_.withdraw(orders.batch);
    else if (!queue_.is_inside(orders.batch))
        queue_.enter(orders.batch, own.due);
}

void SpawnerRules::make_batch(Index run) {
    Run& own = runs_[run];
    const SpawnerPlan& plan = *own.plan;
    const Spawner& source = *plan.source;
    std::int64_t left = own.amount - own.used;
    own.batch_picks = std::min(own.batch_size, left);
    own.picks.clear();
    if (plan.draws_picks) {
        while (std::ssize(own.picks) < own.batch_picks) {
            const PrefabId prefab = draw_.draw(own, left);
            if (!prefab)
                break;
            own.picks.push_back(prefab);
            left -= source.budget ? plan_.prefabs[prefab.index()].cost : 0;
        }
        own.batch_picks = std::ssize(own.picks);
    }
    if (own.batch_picks == 0) {
        own.amount = own.used;
        return runs_.touch(run);
    }
    status_.count_in_instant(own.batch_picks, source.place, &source);
    queue_.add_batch(own.origin(run), own);
}

void SpawnerRules::after_emitting(Index order, std::int64_t refusals) {
    const Index index = queue_[order].origin.run;
    Run& run = runs_[index];
    const bool is_reservation = queue_[order].kind == Order::Kind::reservation;
    if (!is_reservation || run.used >= run.amount)
        runs_.touch(index);
    if (is_reservation) {
        if (refusals > 0)
            queue_.enter(order, clock_.now + retry_delay);
        else
            queue_.remove(order);
    } else if (refusals > 0) {
        run.batch_picks = refusals;
        run.picks.resize(std::min(run.picks.size(), static_cast<std::size_t>(refusals)));
        run.due = clock_.now + retry_delay;
        queue_.claim_again(order, &run);
    } else {
        queue_.remove(order);
        ++run.batches_out;
        run.last_batch = clock_.now;
        run.waiting_since_wave = clock_.wave_number;
        values_.time_next_batch(run);
    }
}

void SpawnerRules::carry(const Plan& old, std::span<const RunMove> moves) {
    for (Index slot = 0; slot < runs_.slot_count(); ++slot) {
        if (!runs_.is_open(slot))
            continue;
        for (; !moves.empty() && runs_[moves.front().to].turn_slot == slot; moves = moves.subspan(1))
            carry_run(moves.front().to, old.spawners[moves.front().old_spawner]);
        for (auto [run, end] = runs_.in_slot(slot); run < end; ++run) {
            if (runs_[run].phase == Run::Phase::unused)
                open_run(run, values_.stream_of(runs_[run]));
        }
        runs_.count_conditions(slot);
    }
}

void SpawnerRules::carry_run(Index run, const SpawnerPlan& old) {
    Run& own = runs_[run];
    const SpawnQueue::RunOrders& orders = queue_.of_run(run);
    const SpawnerPlan& plan = *own.plan;
    const Spawner& source = *plan.source;
    const std::int64_t old_amount = own.amount;
    const std::int64_t old_batch_size = own.batch_size;
    if (source.budget.has_value() != old.source->budget.has_value())
        own.used = own.emitted * plan.cheapest_pick;
    read_amounts(run);
    if (!std::is_permutation(own.deck.begin(), own.deck.end(), plan.points.begin(), plan.points.end())) {
        own.deck = plan.points;
        own.dealt = 0;
    }

    queue_.for_each(orders.reservations, [&](Index order) {
        if (!source.keep || !offers(plan, queue_[order].prefab))
            queue_.remove(order);
    });
    const bool same_batch = !source.keep && plan.prefabs == old.prefabs && plan.draws_picks == old.draws_picks &&
                            own.amount == old_amount && own.batch_size == old_batch_size;
    if (orders.batch != none && !same_batch)
        queue_.remove(orders.batch);

    // A count that was raised brings a finished spawner back.
    if (own.phase == Run::Phase::spawned && !own.was_stopped && own.amount > old_amount && own.amount > own.used) {
        own.phase = own.emitted > 0 ? Run::Phase::running : Run::Phase::waiting;
        own.is_dead = false;
    }
    if (own.phase == Run::Phase::delayed)
        values_.time_start(own);
    if (own.phase == Run::Phase::running && !source.keep && orders.batch == none && own.batches_out > 0) {
        values_.time_next_batch(own);
        own.due = std::max(own.due, clock_.now);
    }
    runs_.touch(run);
}

} // namespace spawnwell::detail
