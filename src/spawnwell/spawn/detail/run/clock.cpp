#include "spawnwell/chapter/detail/report.hpp"
#include "spawnwell/chapter/detail/spawner_names.hpp"
#include "spawnwell/spawn/detail/run/engine.hpp"

#include <cmath>

namespace spawnwell::detail {

void Engine::add_time(double microseconds) {
    if (paused_ || !(microseconds > 0) || !std::isfinite(microseconds))
        return;
    constexpr std::int64_t picoseconds = 1'000'000;
    const double capped = std::min(microseconds, static_cast<double>(endless_time));
    const auto whole = static_cast<std::int64_t>(capped);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
    carried_picoseconds_ += static_cast<std::int64_t>((capped - static_cast<double>(whole)) * picoseconds + 0.5);
    target_ = std::min(target_ + Time(whole + carried_picoseconds_ / picoseconds), Time(endless_time));
    carried_picoseconds_ %= picoseconds;
}

const Event* Engine::next_event() {
    for (;;) {
        if (returning_)
            table_.release(std::exchange(returning_, {}));
        if (!notices_.empty())
            return read_notice();
        if (release_.order != none) {
            if (const Event* event = continue_release())
                return event;
        } else if (next_plan_) [[unlikely]] {
            apply_reload();
        } else if (outcome_ != Outcome::running || paused_ || now_ >= target_) {
            return nullptr;
        } else if (unsettled_) {
            step();
        } else {
            const Time due = next_timer();
            unsettled_ = due < target_;
            now_ = std::min(due, target_);
            in_this_instant_ = 0;
        }
    }
}

// What an event did to the slots is told before the event itself, so that a spawn finds its object shown.
const Event* Engine::next_with_objects() {
    if (!has_changes()) {
        const Event* event = next_event();
        if (journal_->empty())
            return event;
        if (event != nullptr)
            journal_->held = *event;
    }
    event_ = journal_->empty() ? *std::exchange(journal_->held, {}) : Event{now_, journal_->take()};
    return &event_;
}

const Event* Engine::read_notice() {
    const Notice& notice = notices_[notices_read_++];
    event_.time = notice.time;
    if (const auto* leave = std::get_if<Leave>(&notice.what)) {
        event_.what = *leave;
        returning_ = leave->body_stays ? SlotHandle{} : leave->monster;
    } else {
        std::visit([this](const auto& what) { event_.what = what; }, notice.what);
        if (const BodyEnd* body = event_.body_end())
            returning_ = body->monster;
    }
    if (notices_read_ == notices_.size()) {
        notices_.clear();
        notices_read_ = 0;
    }
    return &event_;
}

void Engine::drop_read_notices() {
    notices_.erase(notices_.begin(), notices_.begin() + static_cast<std::ptrdiff_t>(std::exchange(notices_read_, 0)));
}

// Does the next thing in the order of an instant. It returns whenever there are events, so that objects are back in
// their pools and the game has had its say before anything builds on them.
void Engine::step() {
    has_begun_ = true;
    if (counts_are_stale_) [[unlikely]] {
        for (std::size_t i = 0; i < plan_->prefabs.size(); ++i) {
            if (plan_->has(PrefabId(i)))
                TableAccess::reset_counts(table_, PrefabId(i));
        }
        counts_are_stale_ = false;
    }
    if (policies_changed_) [[unlikely]]
        refresh_pools();
    while (!body_timers_.empty() && bodies_[body_timers_.top(bodies_)].node.rank.due <= now_.count())
        end_body(bodies_[body_timers_.top(bodies_)].monster, false);
    if (!notices_.empty())
        return;
    settle_runs();
    if (!notices_.empty() || (may_turn() && advance_turns()))
        return;
    const Index order = queue_.first_that_fits(now_.count());
    if (order != none)
        begin_release(order);
    else
        unsettled_ = false;
}

Time Engine::next_timer() const {
    std::int64_t due = std::min({queue_.next_due(), plan_->duration.count(), upcoming_.start.count()});
    if (!run_timers_.empty())
        due = std::min(due, runs_[run_timers_.top(runs_)].node.rank.due);
    if (!body_timers_.empty())
        due = std::min(due, bodies_[body_timers_.top(bodies_)].node.rank.due);
    for (const Index turn : running_)
        due = std::min(due, turns_[turn].deadline.count());
    return std::max(Time(due), now_);
}

std::optional<Time> Engine::next_due() const {
    if (!notices_.empty() || returning_ || release_.order != none || has_changes())
        return now_;
    if (outcome_ != Outcome::running)
        return {};
    const Time due = unsettled_ ? now_ : next_timer();
    return due != Time::max() ? std::optional(due) : std::nullopt;
}

void Engine::stop_at_limit(Place place, std::string_view message) {
    if (outcome_ != Outcome::running)
        return;
    Report report;
    report.add(Code::over_limit, place, join("at ", to_seconds(now_), " s, ", message));
    diagnostics_.push_back(report.finish(plan_->chapter.sources.get()).front());
    outcome_ = Outcome::over_limit;
    end_release();
    notify(ChapterEnd{outcome_});
}

void Engine::stop_for_crowd(const Origin& origin, std::string_view what) {
    const Spawner* spawner = origin.spawner != none ? plan_->spawners[origin.spawner].source : nullptr;
    stop_for_flood(spawner != nullptr ? spawner->place : plan_->chapter.place, spawner, what);
}

void Engine::stop_for_flood(Place place, const Spawner* spawner, std::string_view what) {
    stop_at_limit(place, join(spawner != nullptr ? label_of(*spawner) : "the chapter", " passes the limit of ",
                              limits::count, " ", what));
}

void Engine::stop_for_time(double seconds, const Value& value) {
    stop_at_limit(value.place, join("this time has grown to ", seconds, " s, and the limit is ", limits::seconds));
}

void Engine::count_in_instant(std::int64_t count, Place place, const Spawner* spawner) {
    in_this_instant_ += count;
    if (in_this_instant_ > limits::count) [[unlikely]]
        stop_for_flood(place, spawner, "picks and turns in one instant");
}

Time Engine::checked_time(double seconds, const Value& value) {
    if (seconds == 0)
        return {};
    const Time time = from_seconds(seconds);
    if (time <= std::chrono::seconds(limits::seconds))
        return time;
    stop_for_time(seconds, value);
    return std::chrono::seconds(limits::seconds);
}

} // namespace spawnwell::detail
