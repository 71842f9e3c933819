#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

const Event* Engine::next_event() {
    for (;;) {
        outbox_.return_object();
        if (outbox_.has_unread())
            return outbox_.read();
        if (emitter_.is_busy()) {
            if (const Event* event = continue_emitting())
                return event;
        } else if (next_plan_) [[unlikely]] {
            apply_reload();
        } else if (!status_.is_running() || clock_.paused || clock_.now >= clock_.target) {
            return nullptr;
        } else if (clock_.unsettled) {
            step();
        } else {
            const Time due = next_timer();
            clock_.unsettled = due < clock_.target;
            clock_.now = std::min(due, clock_.target);
            status_.start_instant();
        }
    }
}

// Does the next thing in the order of an instant. It returns whenever there are events, so that objects are back in
// their pools and the game has had its say before anything builds on them.
void Engine::step() {
    clock_.has_begun = true;
    if (counts_are_stale_) [[unlikely]] {
        for (std::size_t i = 0; i < plan_.prefabs.size(); ++i) {
            if (plan_.has(PrefabId(i)))
                TableAccess::reset_counts(table_, PrefabId(i));
        }
        counts_are_stale_ = false;
    }
    if (policies_changed_) [[unlikely]]
        refresh_pools();
    while (population_.next_timer() <= clock_.now)
        end_body(population_.first_body(), false);
    if (outbox_.has_unread())
        return;
    settle_runs();
    if (outbox_.has_unread() || (may_turn() && advance_turns()))
        return;
    const Index order = queue_.first_that_fits();
    if (order != none)
        emitter_.begin(order);
    else
        clock_.unsettled = false;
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
    if (outbox_.has_unread() || outbox_.has_object_to_return() || emitter_.is_busy() || outbox_.has_object_changes())
        return clock_.now;
    if (!status_.is_running())
        return {};
    const Time due = clock_.unsettled ? clock_.now : next_timer();
    return due != Time::max() ? std::optional(due) : std::nullopt;
}

} // namespace spawnwell::detail
