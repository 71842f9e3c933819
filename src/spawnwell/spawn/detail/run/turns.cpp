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
    if (plan_.chapter.duration || !has_goal || !running_.empty() || turns_[0].goal.unfinished > 0)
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
        return turn.goal.unspawned == 0;
    if (turn.goal.unfinished > 0 || wave.end_when == EndWhen::dead)
        return turn.goal.unfinished == 0;
    const auto is_over = [this](Index earlier) {
        return turns_[earlier].alive == 0 && turns_[earlier].goal.unfinished == 0;
    };
    return survivors_ == 0 && std::all_of(running_.data(), running_.data() + place, is_over);
}

double Engine::turn_seconds(const Value& value, Index list, std::uint32_t turn, Time at, Salt salt) const {
    if (!value.formula)
        return value.number;
    Random random = Random(options_.seed).branch(plan_.lists[list].identity).branch(turn).branch(salt);
    return evaluate(value, {turn, at, inputs_.variables()}, random);
}

void Engine::time_upcoming() {
    const Value& delay = plan_.lists[upcoming_.list].wave->delay;
    const Time since = *upcoming_.since;
    upcoming_.start =
        since + status_.checked_time(turn_seconds(delay, upcoming_.list, upcoming_.turn, since, delay_salt), delay);
}

void Engine::time_turn(Turn& turn) {
    const Wave& wave = *list_of(turn).wave;
    const std::optional<Value>& length = wave.duration ? wave.duration : wave.timeout;
    turn.deadline = Time::max();
    if (length)
        turn.deadline =
            turn.started +
            status_.checked_time(turn_seconds(*length, turn.list, turn.turn, turn.started, length_salt), *length);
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
    turn.turn = upcoming_.turn;
    turn.wave = ++clock_.wave_number;
    turn.started = clock_.now;
    running_.push_back(leader_ = index);
    const bool is_last = upcoming_.turn + std::int64_t{1} >= list.turns;
    upcoming_ = {upcoming_.list + (is_last ? 1 : 0), is_last ? 0 : upcoming_.turn + 1, {}, Time::max()};

    outbox_.post(clock_.now, TurnStart{turn.wave, turn.list - 1});
    time_turn(turn);
    open_turn(index);
    touch(turns_[0], plan_.lists[0].varying_keeps);
    clock_.unsettled = true;
}

void Engine::open_turn(Index turn) {
    Turn& own = turns_[turn];
    own.alive = 0;
    const ListPlan& list = list_of(own);
    for (Index i = 0; i < list.size; ++i)
        open_run(own.first_run + i, turn, list.first + i, stream_of(list.first + i, own.turn));
    count_conditions(turn);
}

void Engine::count_conditions(Index turn) {
    Turn& own = turns_[turn];
    const ListPlan& list = list_of(own);
    const std::span<Run> runs(runs_.data() + own.first_run, list.size);
    own.goal = {};
    own.groups.assign(list.groups.size(), {});
    for (const Run& run : runs) {
        const auto count_in = [&run](Turn::Group& group) {
            group.unspawned += run.phase == Run::Phase::spawned ? 0 : 1;
            group.unfinished += run.is_dead ? 0 : 1;
        };
        if (plan_of(run).source->is_awaited())
            count_in(own.goal);
        if (plan_of(run).group != none)
            count_in(own.groups[plan_of(run).group]);
    }
    const auto unmet = [&own](const std::vector<Index>& groups, Index Turn::Group::*left) {
        return static_cast<Index>(
            std::count_if(groups.begin(), groups.end(), [&](Index g) { return own.groups[g].*left > 0; }));
    };
    for (Run& run : runs) {
        const SpawnerPlan& plan = plan_of(run);
        run.unmet_waits =
            unmet(plan.after_spawned, &Turn::Group::unspawned) + unmet(plan.after_dead, &Turn::Group::unfinished);
        run.unmet_stops = unmet(plan.until_dead, &Turn::Group::unfinished);
    }
}

void Engine::end_turn(Index turn, bool clear) {
    Turn& own = turns_[turn];
    const Index count = list_of(own).size;
    if (own.wave != 0)
        outbox_.post(clock_.now, TurnEnd{own.wave});
    for (Index run = own.first_run; run < own.first_run + count; ++run)
        halt(run);
    if (clear)
        clear_runs(own.first_run, count);
    for (Index run = own.first_run; run < own.first_run + count; ++run)
        orphan(runs_[run]);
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
