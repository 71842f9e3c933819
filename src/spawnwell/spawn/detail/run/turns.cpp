#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

// True if the chapter or a turn ended, or a turn started.
bool Engine::advance_turns() {
    if (clock_.now >= plan_.duration || waves_.has_met_goal(runs_))
        end_chapter();
    else if (const Index slot = waves_.turn_that_can_end(runs_); slot != none)
        end_turn(slot, waves_.wave_in(slot).clear);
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
    rules_.open_turn(slot, waves_[slot]);
    runs_.touch_varying_keeps(0);
}

void Engine::end_turn(Index slot, bool clear) {
    if (slot != 0)
        outbox_.post(clock_.now, TurnEnd{waves_[slot].wave});
    const auto [first, end] = runs_.in_slot(slot);
    for (Index run = first; run < end; ++run)
        halt(run);
    if (clear)
        clear_runs(first, end);
    for (Index run = first; run < end; ++run)
        orphan(run);
    runs_.close_slot(slot);
    waves_.end_turn(slot);
}

void Engine::end_chapter() {
    stop_everything();
    status_.set_outcome(Outcome::finished);
    outbox_.post(clock_.now, ChapterEnd{status_.outcome()});
}

bool Engine::skip_to_wave(std::uint32_t wave) {
    const std::optional<Upcoming> turn = waves_.find_turn(wave);
    if (!status_.is_running() || !turn)
        return false;
    while (!waves_.running().empty())
        end_turn(waves_.running().front(), false);
    clear_all(true);
    waves_.skip_to(*turn);
    start_turn();
    return true;
}

bool Engine::call_next_wave() {
    if (!status_.is_running() || waves_.upcoming() == nullptr || clock_.now >= plan_.duration)
        return false;
    // The new turn must not find the old one's signals raised.
    if (waves_.has_leader())
        inputs_.end_turn(clock_.now);
    start_turn();
    return true;
}

} // namespace spawnwell::detail
