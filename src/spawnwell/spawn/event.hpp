#pragma once

#include "spawnwell/chapter/units.hpp"
#include "spawnwell/pool/handle.hpp"
#include "spawnwell/spawn/stats.hpp"
#include "spawnwell/spawn/traits.hpp"

#include <optional>
#include <variant>

namespace spawnwell {

/// A spawner's place in the chapter: its own spawners first, then each wave's. Good until the chapter is replaced.
using SpawnerId = Id<struct SpawnerTag>;

/// A point's place in `Chapter::points`. Good until the chapter is replaced.
using PointId = Id<struct PointTag>;

/// A pick is about to appear. Call `Scheduler::refuse` before the next event to turn it down.
struct Offer {
    SpawnerId spawner;
    PointId point;
    /// One of each for a monster, more for a squad. Good until the next event, even across a new chapter.
    std::span<const PrefabId> prefabs;
    std::span<const Position> positions;
};

struct Spawn {
    SlotHandle monster;
    /// Counts from 1 in each chapter. A monster that is sent again keeps it.
    std::uint64_t id = 0;
    /// The id of the monster whose child this is, or 0.
    std::uint64_t parent = 0;
    PrefabId prefab;
    /// Null for one that the game has asked for, and if a reload has removed the spawner of a child's parent.
    SpawnerId spawner;
    /// The wave number, or 0 for a spawner of the chapter's own.
    std::uint32_t wave = 0;
    /// Null for the origin. A child has its parent's.
    PointId point;
    Position position;
    Stats stats;
    /// The prefab's `lifetime`, drawn for this monster. The scheduler does not act on it.
    std::optional<Time> lifetime;
    /// `stats` has their multipliers in it already.
    Traits traits = {};
};

/// `taken_back` comes only from `Scheduler::send_again`.
enum class Reason : std::uint8_t { died, escaped, recycled, cleared, taken_back };

/// A monster is gone. Its object is intact until the next event. If the game itself has pushed it, `monster` is stale.
struct Leave {
    SlotHandle monster;
    std::uint64_t id = 0;
    PrefabId prefab;
    SpawnerId spawner;
    std::uint32_t wave = 0;
    Reason reason = Reason::died;
    /// The object stays in use: until a BodyEnd if the prefab lingers, or until the game pushes a body that it keeps.
    bool body_stays = false;
};

/// A lingering body gives up its object, which is intact until the next event. So does one given to `push_after`.
struct BodyEnd {
    SlotHandle monster;
    /// 0 for an object that was given to `push_after`.
    std::uint64_t id = 0;
    PrefabId prefab;
    bool recycled = false;
};

struct TurnStart {
    std::uint32_t wave = 0;
    /// The place in `Chapter::waves` of the wave that this is a turn of.
    std::uint32_t index = 0;
};

enum class EndedBy : std::uint8_t {
    /// All that it waited for has happened. This wins a tie with `timeout`.
    goal,
    duration,
    // The rest are only for a turn.
    timeout,
    /// The chapter has ended, or was restarted or replaced.
    chapter,
    /// The game has skipped to another wave, or a reload has removed this one.
    skipped,
};

struct TurnEnd {
    std::uint32_t wave = 0;
    /// Its wave's place in `Chapter::waves`. Empty if a reload or a change of chapter has removed that wave.
    std::optional<std::uint32_t> index = {};
    EndedBy ended_by = EndedBy::goal;
    /// How many of its monsters escaped while it ran.
    std::int64_t escaped = 0;
};

/// A spawner has released all its picks, and its monsters are gone.
struct SpawnerDead {
    SpawnerId spawner;
    std::uint32_t wave = 0;
};

enum class Outcome : std::uint8_t {
    running,
    finished,
    /// It stopped at a limit of the format; see `Scheduler::diagnostics`.
    over_limit,
    /// The chapter has errors and never started; see `Scheduler::diagnostics`.
    invalid,
};

struct ChapterEnd {
    Outcome outcome = Outcome::finished;
    /// Empty unless it has `finished`.
    std::optional<EndedBy> ended_by = {};
};

/// What a game that owns its objects must do to the one in a slot. See `SchedulerOptions::object_events`.
struct ObjectChange {
    /// An object is made hidden. It is shown before its Spawn, and hidden, for the game to reset, after its Leave.
    enum class Action : std::uint8_t { make, show, hide, destroy };

    Action action = Action::make;
    /// The index of its monsters' handles. Slots count from 0, so they can index an array.
    std::uint32_t slot = 0;
    PrefabId prefab;
};

/// Each accessor is null unless the event is of its kind. Later releases may add kinds.
struct Event {
    Time time{};
    std::variant<Offer, Spawn, Leave, BodyEnd, TurnStart, TurnEnd, SpawnerDead, ChapterEnd, ObjectChange> what;

    [[nodiscard]] const Offer* offer() const { return std::get_if<Offer>(&what); }
    [[nodiscard]] const Spawn* spawn() const { return std::get_if<Spawn>(&what); }
    [[nodiscard]] const Leave* leave() const { return std::get_if<Leave>(&what); }
    [[nodiscard]] const BodyEnd* body_end() const { return std::get_if<BodyEnd>(&what); }
    [[nodiscard]] const TurnStart* turn_start() const { return std::get_if<TurnStart>(&what); }
    [[nodiscard]] const TurnEnd* turn_end() const { return std::get_if<TurnEnd>(&what); }
    [[nodiscard]] const SpawnerDead* spawner_dead() const { return std::get_if<SpawnerDead>(&what); }
    [[nodiscard]] const ChapterEnd* chapter_end() const { return std::get_if<ChapterEnd>(&what); }
    [[nodiscard]] const ObjectChange* object_change() const { return std::get_if<ObjectChange>(&what); }
};

constexpr std::string_view name_of(Reason reason) {
    switch (reason) {
    case Reason::died:
        return "died";
    case Reason::escaped:
        return "escaped";
    case Reason::recycled:
        return "recycled";
    case Reason::taken_back:
        return "taken-back";
    case Reason::cleared:
        break;
    }
    return "cleared";
}

constexpr std::string_view name_of(EndedBy cause) {
    switch (cause) {
    case EndedBy::goal:
        return "goal";
    case EndedBy::duration:
        return "duration";
    case EndedBy::timeout:
        return "timeout";
    case EndedBy::chapter:
        return "chapter";
    case EndedBy::skipped:
        break;
    }
    return "skipped";
}

} // namespace spawnwell
