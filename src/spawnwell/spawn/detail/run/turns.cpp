#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

// True if the chapter or a turn ended, or a turn started.
bool Engine::advance_turns() {
    if (clock_.now >= plan_.duration) {
        end_chapter();
        return true;
    }
    for (std::size_t place = 0; place < running_.size(); ++place) {
        if (can_end(place)) {
            end_turn(running_[place], list_of(turns_[running_[place]]).wave->clear);
            return true;
        }
    }
    if (leader_ != none)
        return false;
    if (has_upcoming()) {
        if (!upcoming_.since && inputs_.lets_start(plan_.lists[upcoming_.list].after_signal, false)) {
            upcoming_.since = clock_.now;
            time_upcoming();
        }
        if (clock_.now >= upcoming_.start)
            start_turn();
        return outbox_.has_unread();
    }
    const bool has_goal = plan_.lists.size() > 1 || plan_.lists[0].has_goal;
    if (plan_.chapter.duration || !has_goal || !running_.empty() || runs_.goal(0).unfinished > 0)
        return false;
    end_chapter();
    return true;
}

bool Engine::can_end(std::size_t place) const {
    const Turn& turn = turns_[running_[place]];
    const Wave& wave = *list_of(turn).wave;
    if (clock_.now >= turn.deadline || wave.duration)
        return clock_.now >= turn.deadline;
    if (wave.end_when == EndWhen::spawned)
        return runs_.goal(running_[place]).unspawned == 0;
    if (runs_.goal(running_[place]).unfinished > 0 || wave.end_when == EndWhen::dead)
        return runs_.goal(running_[place]).unfinished == 0;
    const auto is_over = [this](Index earlier) {
        return runs_.alive_in(earlier) == 0 && runs_.goal(earlier).unfinished == 0;
    };
    return survivors_ == 0 && std::all_of(running_.data(), running_.data() + place, is_over);
}

void Engine::time_upcoming() {
    const Value& delay = plan_.lists[upcoming_.list].wave->delay;
    const Time since = *upcoming_.since;
    upcoming_.start = since + status_.checked_time(values_.turn_seconds(delay, upcoming_.list, upcoming_.turn_number,
                                                                        since, ValueReader::delay_salt),
                                                   delay);
}

void Engine::time_turn(Turn& turn) {
    const Wave& wave = *list_of(turn).wave;
    const std::optional<Value>& length = wave.duration ? wave.duration : wave.timeout;
    turn.deadline = Time::max();
    if (length)
        turn.deadline =
            turn.started + status_.checked_time(values_.turn_seconds(*length, turn.list, turn.turn_number, turn.started,
                                                                     ValueReader::length_salt),
                                                *length);
}

void Engine::start_turn() {
    const ListPlan& list = plan_.lists[upcoming_.list];
    status_.count_in_instant(1, list.wave->place, nullptr);
    if (!status_.is_running())
        return;
    const auto unused = std::find_if(turns_.begin(), turns_.end(), [](const Turn& turn) { return turn.list == none; });
    const Index index = unused != turns_.end() ? static_cast<Index>(unused - turns_.begin()) : add_turn();
    Turn& turn = turns_[index];
    turn.list = upcoming_.list;
    turn.turn_number = upcoming_.turn_number;
    turn.wave = ++clock_.wave_number;
    turn.started = clock_.now;
    running_.push_back(leader_ = index);
    const bool is_last = upcoming_.turn_number + std::int64_t{1} >= list.turns;
    upcoming_ = {upcoming_.list + (is_last ? 1 : 0), is_last ? 0 : upcoming_.turn_number + 1, {}, Time::max()};

    outbox_.post(clock_.now, TurnStart{turn.wave, turn.list - 1});
    time_turn(turn);
    open_turn(index);
    runs_.touch_varying_keeps(0);
    clock_.unsettled = true;
}

void Engine::open_turn(Index turn) {
    runs_.open_slot(turn, turns_[turn]);
    for (auto [run, end] = runs_.in_slot(turn); run < end; ++run)
        open_run(run, values_.stream_of(runs_[run]));
    runs_.count_conditions(turn);
}

void Engine::end_turn(Index turn, bool clear) {
    Turn& own = turns_[turn];
    const auto [first, end] = runs_.in_slot(turn);
    if (own.wave != 0)
        outbox_.post(clock_.now, TurnEnd{own.wave});
    for (Index run = first; run < end; ++run)
        halt(run);
    if (clear)
        clear_runs(first, end);
    for (Index run = first; run < end; ++run)
        orphan(run);
    runs_.close_slot(turn);
    own.list = none;
    std::erase(running_, turn);
    if (turn == leader_) {
        leader_ = none;
        inputs_.end_turn(clock_.now);
    }
    clock_.unsettled = true;
}

void Engine::end_chapter() {
    stop_everything();
    status_.set_outcome(Outcome::finished);
    outbox_.post(clock_.now, ChapterEnd{status_.outcome()});
}

bool Engine::skip_to_wave(std::uint32_t wave) {
    const auto& lists = plan_.lists;
    const auto list = std::find_if(lists.begin() + 1, lists.end(), [wave](const ListPlan& one) {
        return one.turns_before < wave && wave <= one.turns_before + one.turns;
    });
    if (!status_.is_running() || list == lists.end())
        return false;
    while (!running_.empty())
        end_turn(running_.front(), false);
    clear_all(true);
    upcoming_ = {static_cast<Index>(list - lists.begin()),
                 static_cast<std::uint32_t>(wave - 1 - list->turns_before),
                 {},
                 Time::max()};
    clock_.wave_number = wave - 1;
    start_turn();
    return true;
}

bool Engine::call_next_wave() {
    if (!status_.is_running() || !has_upcoming() || clock_.now >= plan_.duration)
        return false;
    // The new turn must not find the old one's signals raised.
    if (leader_ != none)
        inputs_.end_turn(clock_.now);
    start_turn();
    return true;
}

} // namespace spawnwell::detail
