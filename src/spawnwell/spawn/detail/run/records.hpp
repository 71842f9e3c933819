#pragma once

#include "spawnwell/detail/heap.hpp"
#include "spawnwell/spawn/detail/plan/plan_matching.hpp"
#include "spawnwell/spawn/detail/run/bag.hpp"
#include "spawnwell/spawn/status.hpp"

#include <cmath>

// The records of a running chapter. They refer to each other by index only.

namespace spawnwell::detail {

class Engine;

inline bool is_finite(const Position& position) {
    return std::isfinite(position.x) && std::isfinite(position.y) && std::isfinite(position.z);
}

// Whose a monster is. Its children inherit it.
struct Origin {
    // `none` once its turn has ended.
    Index run = none;
    Index spawner = none;
    Index point = none;
    std::uint32_t wave = 0;
    // The turn within its wave, from 0, or `awaited_request`.
    std::uint32_t turn_number = 0;
    // Its pick among the KeptSquads, if its spawner keeps squads.
    Index squad = none;

    // The game has asked for it, and its turn waits for it; with a `wave` of 0, the chapter does. It has no spawner.
    static constexpr std::uint32_t awaited_request = UINT32_MAX;
    [[nodiscard]] bool is_awaited_request() const { return turn_number == awaited_request && spawner == none; }

    void carry(const PlanMatching& matching) {
        spawner = matching.spawner(spawner);
        point = matching.point(point);
        if (is_awaited_request() && wave != 0 && !matching.wave.is_running(wave))
            turn_number = 0;
        wave = matching.wave(wave);
    }
};

// What is in one slot: a living monster, a lingering body, or an object that the game has given to `push_after`.
struct MonsterRecord {
    SlotHandle handle;
    // Null while the slot is no scheduler's.
    Engine* owner = nullptr;
    // 0 for a timed object.
    std::uint64_t id = 0;
    // Its children and its body draw from this, so the order of deaths changes no draw.
    Random random;
    Origin origin;
    PrefabId prefab;
    // Its timer, or `none` while it lives.
    Index body = none;
    // Among its run's monsters, or its scheduler's that have no run.
    Links in_run;
    // Only in a `recycle` pool.
    Links in_pool;

    [[nodiscard]] bool is_alive() const { return body == none; }
    [[nodiscard]] bool is_body() const { return body != none; }
    [[nodiscard]] bool is_timed_object() const { return id == 0; }
};

// How long after a refusal an order is due again.
inline constexpr Time retry_delay = std::chrono::milliseconds(100);

// What an entry of the queue stands for. It has the entry's index.
struct Order {
    // A request is one monster that the game has asked for or sent again.
    enum class Kind : std::uint8_t { gone, batch, reservation, children, request };

    Kind kind = Kind::gone;
    // It waits outside the queue, for one of its points to be on or for its spawner's rest to end.
    bool is_parked = false;
    // Only for a request: whether it goes to `position`, whatever points it has.
    bool has_position = false;
    // Its prefab is null for a batch, whose run has the picks.
    Pick pick;
    Origin origin;
    // Among its run's reservations, or its pending orders.
    Links links;
    // The monsters of a pending order or a batch.
    std::int64_t count = 0;
    // Only for a pending order.
    std::uint64_t parent = 0;
    Random random;
    Position position;
    // Only for a request: the id that it keeps, or 0 for a new monster, and its place round an even point.
    std::uint64_t id = 0;
    double ring_turns = 0;

    // A pending order's monsters count as alive already, and it can outlast its run.
    [[nodiscard]] bool is_pending() const { return kind >= Kind::children; }
    [[nodiscard]] bool is_sent_again() const { return kind == Kind::request && id != 0; }
    // Whether it waits for an object, whatever its pool does for others when it is empty.
    [[nodiscard]] bool always_waits() const { return kind == Kind::reservation || is_sent_again(); }
};

// How far the order that is on its way out has come.
struct Emission {
    enum class Stage : std::uint8_t { next_pick, offered, refused, placing };

    // `none` while no order is.
    Index order = none;
    Rank rank = {};
    Stage stage = Stage::next_pick;
    std::int64_t picks = 0;
    std::int64_t pick = 0;
    std::int64_t refusals = 0;
    Index member = 0;
    Index point = none;
    // Once the point is an even one, the rest of the batch goes round it from this angle, in so many places.
    std::int64_t ring_places = 0;
    std::int64_t ring_place = 0;
    double ring_angle = 0;
};

// How far one spawner has come in one turn. This is the part of a Run that a snapshot holds.
struct Progress {
    enum class Phase : std::uint8_t { unused, waiting, delayed, running, spawned };

    Phase phase = Phase::unused;
    bool is_dead = false;
    bool takes_part = true;
    bool was_stopped = false;
    // Whether the game has turned down a pick the last time that it was offered any.
    bool was_refused = false;
    Index dealt = 0;
    std::int64_t keep = 0;
    // Picks, or a budget in millionths; `endless_time` if it has no end.
    std::int64_t amount = 0;
    std::int64_t used = 0;
    std::int64_t emitted = 0;
    std::int64_t batch_picks = 0;
    std::int64_t batch_size = 1;
    std::int64_t batches_out = 0;

    // When its count was read, when its conditions were met, when it started, and when its last batch came out.
    Time opened{};
    Time met{};
    Time started{};
    Time last_batch{};
    Time due{};
    // The wave number when its present wait began. A wait that is read again after an edit must get the same k.
    std::uint32_t waiting_since_wave = 0;

    // `fixed` is never advanced: what is drawn once comes from its branches, and so can be read again after an edit.
    // The others are apart so that a wait, which shifts their order of use, changes none of them.
    Random fixed;
    Random pace;
    Random choices;
    Random spots;
    Random monsters;
};

// One spawner in one turn.
struct Run : Progress {
    Index spawner = none;
    // A short cut to that spawner, set with it.
    const SpawnerPlan* plan = nullptr;
    // Where its turn is kept while it runs. The chapter's own spawners have slot 0 and wave number 0.
    Index turn_slot = none;
    std::uint32_t wave = 0;
    // The turn within its wave, from 0.
    std::uint32_t turn_number = 0;
    // Of the batch that is made and not yet out, if they were drawn.
    std::vector<Pick> picks;
    // Its points, in the order of dealing.
    std::vector<Index> deck;
    Bag bag;

    [[nodiscard]] const Spawner& source() const { return *plan->source; }
    [[nodiscard]] Origin origin(Index own = none) const { return {own, spawner, none, wave, turn_number}; }
    // Of its batch.
    [[nodiscard]] std::span<const PrefabId> members_of(std::int64_t pick) const {
        return plan->draws_picks ? plan->members_of(picks[static_cast<std::size_t>(pick)])
                                 : plan->choices.front().members();
    }
    // In its batch, from this pick on.
    [[nodiscard]] std::int64_t monsters_from(std::int64_t pick) const {
        if (plan->pick_size.low == plan->pick_size.high)
            return (batch_picks - pick) * plan->pick_size.high;
        std::int64_t sum = 0;
        for (; pick < batch_picks; ++pick)
            sum += std::ssize(members_of(pick));
        return sum;
    }
    [[nodiscard]] bool is_over_own_cap(std::int64_t alive) const {
        return source().max_alive && alive > source().max_alive->value;
    }
    [[nodiscard]] bool is_chapters_own() const { return turn_slot == 0; }
};

// What a reload does to one run.
struct RunMove {
    Index from = none;
    Index to = none;
    Index old_spawner = none;
};

// The chapter's own spawners, at index 0, or one turn of a wave.
struct Turn {
    // `none` while it is unused.
    Index list = none;
    std::uint32_t wave = 0;
    std::uint32_t turn_number = 0;
    Time started{};
    Time deadline = (Time::max)();
    std::int64_t escaped = 0;
    // The awaited requests and their descendants, living or pending.
    std::int64_t requested = 0;
};

// A chapter that has a `duration` ends at no other time.
inline EndedBy end_of(const Plan& plan) {
    return plan.chapter.duration ? EndedBy::duration : EndedBy::goal;
}

// The turn that comes next.
struct Upcoming {
    Index list = 1;
    std::uint32_t turn_number = 0;
    // Since when its delay runs.
    std::optional<Time> since = {};
    Time start = (Time::max)();
};

struct PointState {
    Position position;
    bool is_on = true;
};

struct SignalState {
    // When it was last raised, or -1.
    Time raised{-1};
    bool is_assumed = false;
};

// An event that has happened and has not been read.
struct Notice {
    Time time{};
    std::variant<Leave, BodyEnd, TurnStart, TurnEnd, SpawnerDead, ChapterEnd> what;

    // The object that returns to its pool after this event, if one does.
    [[nodiscard]] SlotHandle returns() const {
        if (const auto* leave = std::get_if<Leave>(&what))
            return leave->body_stays ? SlotHandle{} : leave->monster;
        const auto* body = std::get_if<BodyEnd>(&what);
        return body != nullptr ? body->monster : SlotHandle{};
    }
};

} // namespace spawnwell::detail
