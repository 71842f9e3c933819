#include "spawnwell/spawn/detail/engine.hpp"

namespace spawnwell::detail {

const Event* Engine::next_event() {
    clock_.idle_until = {};
    for (;;) {
        outbox_.return_object();
        if (outbox_.has_urgent()) [[unlikely]]
            return outbox_.read_urgent(clock_.for_objects());
        if (outbox_.has_unread())
            return outbox_.read();
        if (!emitter_.is_busy()) {
            if (next_plan_) [[unlikely]] {
                apply_reload();
                continue;
            }
            if (clock_.paused || clock_.now >= clock_.target)
                return nullptr;
            if (!status_.is_running()) [[unlikely]]
                return end_timed_object() ? outbox_.read() : nullptr;
            if (clock_.unsettled)
                step();
            if (outbox_.has_unread())
                continue;
            if (!clock_.unsettled && !pass_time())
                return nullptr;
        }
        if (const Event* event = emitter_.is_busy() ? continue_emitting() : nullptr)
            return event;
    }
}

// After the chapter's end, only the timers of objects run on. False if none is due within the frame.
bool Engine::end_timed_object() {
    const Time due = std::max(population_.next_timer(), clock_.for_objects());
    clock_.after_end = std::min(due, clock_.target);
    if (due < clock_.target)
        end_body(population_.first_body(), false);
    return due < clock_.target;
}

// On to the next instant at which something is due. False if the frame ends first.
bool Engine::pass_time() {
    const Time due = next_timer();
    clock_.unsettled = due < clock_.target;
    clock_.now = std::min(due, clock_.target);
    // Changes to objects can come from any pop.
    clock_.idle_until = clock_.unsettled || journal() != nullptr ? Time{} : due;
    status_.start_instant();
    return clock_.unsettled;
}

// Does the next thing in the order of an instant. It returns whenever there are events, so that objects are back in
// their pools and the game has had its say before anything builds on them.
void Engine::step() {
    if (!clock_.has_begun || counts_are_stale_) [[unlikely]]
        start_counts();
    follow_pools();
    if (policies_changed_) [[unlikely]]
        refresh_pools();
    if (batches_may_not_fit_) [[unlikely]] {
        batches_may_not_fit_ = false;
        rules_.shrink_batches();
    }
    while (population_.next_timer() <= clock_.now)
        end_body(population_.first_body(), false);
    if (outbox_.has_unread())
        return;
    settle_runs();
    if (outbox_.has_unread() || (may_turn() && advance_turns()))
        return;
    Index order = queue_.first_that_fits();
    if (plan_.counts_all)
        order = rules_.first_with_on_demand(order);
    if (order != none)
        return emitter_.begin(order);
    clock_.unsettled = false;
    pools_.user().waits_for_room = queue_.has_due_orders();
}

void Engine::settle_runs() {
    const auto judge = [this](Index run) {
        ++tally_.spawner_visits;
        if (rules_.stop_if_due(run) && runs_[run].source().clear)
            clear_runs(run, run + 1);
        if (rules_.judge(run))
            outbox_.post(clock_.now, SpawnerDead{SpawnerId(runs_[run].spawner), runs_[run].wave});
    };
    const auto recount = [this] {
        for (const Index run : count_all_.reserving())
            runs_.touch(run);
    };
    runs_.settle(judge, recount, [this](Index run) { rules_.work(run); });
}

// True if the chapter or a turn ended, or a turn started.
bool Engine::advance_turns() {
    if (clock_.now >= plan_.duration || waves_.has_met_goal(runs_))
        end_chapter();
    else if (const Index slot = waves_.turn_that_can_end(runs_); slot != none)
        end_turn(slot, waves_.cause_of_end(slot, runs_));
    else if (waves_.is_upcoming_due())
        start_turn();
    return outbox_.has_unread();
}

void Engine::start_turn() {
    status_.count_in_instant(1, plan_.lists[waves_.upcoming()->list].wave->place, nullptr);
    if (!status_.is_running())
        return;
    const Index slot = waves_.unused_slot();
    if (slot == runs_.slot_count())
        add_slot();
    waves_.start_turn(slot);
    outbox_.post(clock_.now, TurnStart{waves_[slot].wave, waves_[slot].list - 1});
    waves_.time_turn(slot);
    note_turn_start(slot);
    rules_.open_turn(slot, waves_[slot]);
    runs_.touch_varying_keeps(0);
}

void Engine::note_turn_start(Index slot) {
    if (!plan_.has_turn_clock)
        return;
    TurnStarts& starts = values_.turn_starts();
    if (starts.is_full()) {
        starts.keep_only([this](auto keep) {
            for (const Index running : waves_.running())
                keep(waves_[running].wave);
            population_.for_each([&](const MonsterRecord& record) { keep(record.origin.wave); });
            queue_.for_each_pending([&](Index order) { keep(queue_[order].origin.wave); });
        });
    }
    starts.set(waves_[slot].wave, waves_[slot].started);
}

void Engine::end_turn(Index slot, EndedBy cause) {
    const Turn& turn = waves_[slot];
    if (slot != 0)
        outbox_.post(clock_.now, TurnEnd{turn.wave, turn.list - 1, cause, turn.escaped});
    const auto [first, end] = runs_.in_slot(slot);
    for (Index run = first; run < end; ++run)
        halt(run);
    if (cause != EndedBy::chapter && cause != EndedBy::skipped && waves_.wave_in(slot).clear) {
        clear_runs(first, end);
        if (turn.requested > 0)
            clear_requested(turn.wave);
    }
    for (Index run = first; run < end; ++run)
        orphan(run);
    runs_.close_slot(slot);
    waves_.end_turn(slot);
}

// Its batch and its reservations lapse, even one that is half out.
void Engine::halt(Index run) {
    if (emitter_.is_for(run))
        emitter_.end();
    rules_.halt(run);
}

// The run is over. Its monsters and their children go on without it.
void Engine::orphan(Index run) {
    const std::int64_t alive = runs_.close(run);
    waves_.add_survivors(runs_[run].is_chapters_own() ? 0 : alive);
    population_.orphan(run);
    queue_.orphan(run);
}

void Engine::end_chapter() {
    stop_everything(false);
    status_.finish();
    outbox_.post(clock_.now, ChapterEnd{status_.outcome(), status_.ended_by()});
}

void Engine::stop_everything(bool with_timed_objects) {
    while (!waves_.running().empty())
        end_turn(waves_.running().front(), EndedBy::chapter);
    if (runs_.is_open(0))
        end_turn(0, EndedBy::chapter);
    clear_all(false);
    for (const Index body : population_.bodies(with_timed_objects))
        end_body(body, false);
    waves_.cancel_upcoming();
}

void Engine::end_at_limit() {
    emitter_.end();
    outbox_.post(clock_.now, ChapterEnd{Outcome::over_limit});
}

Time Engine::next_timer() const {
    const Time due = std::min(
        {queue_.next_timer(), plan_.duration, waves_.next_timer(), runs_.next_timer(), population_.next_timer()});
    return std::max(due, clock_.now);
}

std::optional<Time> Engine::next_due() const {
    if (outbox_.has_unread() || outbox_.has_object_to_return() || emitter_.is_busy() || outbox_.has_urgent())
        return clock_.now;
    const Time due = !status_.is_running() ? population_.next_timer() : clock_.unsettled ? clock_.now : next_timer();
    return due != Time::max() ? std::optional(due) : std::nullopt;
}

std::string_view Engine::validate() const {
    for (const std::string_view broken :
         {status_.validate(), inputs_.validate(), runs_.validate(), waves_.validate(), queue_.validate(),
          outbox_.validate(plan_), population_.validate(table_), emitter_.validate()}) {
        if (!broken.empty())
            return broken;
    }
    // The last is for survivors.
    std::vector<std::int64_t> alive(runs_.size() + 1);
    std::vector<std::int64_t> requested(runs_.slot_count());
    std::vector<std::int64_t> kept(runs_.size());
    std::vector<std::int64_t> in_squad(squads_.end_index());
    const auto count = [&](const Origin& origin, std::int64_t monsters) {
        const bool is_first = origin.squad != none && (in_squad[origin.squad] += monsters) == monsters;
        if (origin.run != none)
            kept[origin.run] += origin.squad == none ? monsters : is_first ? 1 : 0;
        if (const Index slot = waves_.slot_awaiting(origin); slot != none)
            requested[slot] += monsters;
        else if (origin.run != none || origin.wave != 0)
            (origin.run != none ? alive[origin.run] : alive.back()) += monsters;
    };
    population_.for_each([&](const MonsterRecord& record) { count(record.origin, 1); });
    queue_.for_each_pending([&](Index order) { count(queue_[order].origin, queue_[order].count); });
    for (Index run = 0; run < runs_.size(); ++run) {
        if (alive[run] != runs_.alive(run))
            return "a run has as many alive as it has monsters and waiting children";
        if (kept[run] != runs_.kept(run))
            return "a run counts each kept squad once";
    }
    if (const std::string_view broken = squads_.validate(in_squad); !broken.empty())
        return broken;
    for (Index slot = 0; slot < runs_.slot_count(); ++slot) {
        if (runs_.is_open(slot) != (waves_[slot].list != none))
            return "a slot has runs just when it has a turn";
        if (requested[slot] != waves_[slot].requested)
            return "a turn waits for as many requested monsters as a recount finds";
    }
    return alive.back() == waves_.survivors() ? "" : "the count of survivors equals a recount";
}

} // namespace spawnwell::detail
