#pragma once

#include "spawnwell/chapter/chapter.hpp"
#include "spawnwell/pool/slot_table.hpp"
#include "spawnwell/spawn/status.hpp"

#include <functional>
#include <iterator>
#include <memory>

namespace spawnwell {

namespace detail {

class Engine;

// What `{}` stands for in place of a Position.
enum class NoPosition : std::uint8_t {};

// Whether a Handle<U> plainly cannot be for an object of a PoolManager<T>.
template <class U, class T>
concept Unrelated = requires {
    sizeof(U);
}
&&!std::is_base_of_v<T, U> && !std::is_base_of_v<U, T>;

} // namespace detail

/// A prefab as the chapter starts. A random stat has the middle of its range. It is good while the scheduler lives.
struct PrefabInfo {
    PrefabId id;
    std::string_view name;
    Stats stats;
    /// The prefab's `data`, as JSON text.
    std::string_view data;
};

struct SchedulerOptions {
    std::uint64_t seed = 1;
    /// Send an Offer before each pick.
    bool offers = false;
    /// With `later`, the game warms the pools itself, over as many frames as it likes.
    WarmUp warm_up = WarmUp::at_once;
    /// If false, the pools are used as they are, and the chapter's sizes and policies are ignored.
    bool sizes_pools = true;
    /// For a game that owns its objects: send ObjectChange events. It needs a bare SlotTable that has no objects yet,
    /// or whose other schedulers send them too. They share one stream, so each change comes once.
    bool object_events = false;
    /// Keep each living monster's stats and traits, for `send_again` and `for_each_monster`. Snapshots then hold them
    /// too.
    bool remembers_stats = false;
};

/// Monsters that the game asks for, beside the chapter's spawners.
struct SpawnRequest {
    PrefabId prefab;
    std::int64_t count = 1;
    /// The name of one of the chapter's points. If it is empty, they appear at `position`.
    std::string_view point = {};
    Position position = {};
    /// They belong to the newest running turn, which waits for them to be gone. With none, the chapter's end does.
    bool is_awaited = false;
};

inline constexpr std::uint32_t snapshot_version = 3;

/// With any result but `done`, nothing has changed.
enum class Restored : std::uint8_t {
    done,
    damaged,
    newer_version,
    other_chapter,
    /// These pools have no original for a prefab that it needs, or for a Rollback one of another type.
    unknown_prefab,
};

/// A snapshot with a copy of every object in use, each as its own type. Saving into it again reuses its memory.
class Rollback {
private:
    friend class Scheduler;

    std::vector<std::byte> bytes_;
    detail::ObjectCopies objects_;
};

/// What becomes of a dead monster's object.
enum class Body : std::uint8_t {
    /// It returns to its pool after its Leave event, or after the prefab's `linger`.
    returns,
    /// It stays in use until the game pushes it.
    kept,
};

/// The events of one `advance`, made one by one as they are read. Those left unread come with the next `advance`.
class [[nodiscard]] Events {
public:
    class Iterator {
    public:
        using value_type = Event;               // NOLINT(readability-identifier-naming)
        using difference_type = std::ptrdiff_t; // NOLINT(readability-identifier-naming)

        const Event& operator*() const { return *event_; }
        const Event* operator->() const { return event_; }
        Iterator& operator++();
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return event_ == nullptr; }

    private:
        friend class Events;
        detail::Engine* engine_ = nullptr;
        const Event* event_ = nullptr;
    };

    [[nodiscard]] Iterator begin() const {
        Iterator first;
        first.engine_ = engine_;
        return ++first;
    }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    friend class Scheduler;
    explicit Events(detail::Engine& engine) : engine_(&engine) {}

    detail::Engine* engine_;
};

/// Schedules a chapter's spawns. It drives a table of slots and knows no objects; a Director adds those.
/// Every call is allowed between two events. Several can share a table. When one is destroyed its living monsters stay
/// in use, and its originals, pool rules, bodies and timed objects go with it.
/// Once the table is destroyed, a call that needs it aborts with a message.
class Scheduler {
public:
    /// Called for each prefab whenever a chapter is loaded, before its pool is sized.
    using Prepare = std::function<void(const PrefabInfo&)>;

    /// Checks the chapter and keeps a copy. With errors, the outcome is `invalid` and nothing spawns.
    Scheduler(const Chapter& chapter, SlotTable& table, SchedulerOptions options = {}, Prepare prepare = {});
    Scheduler(Scheduler&&) noexcept;
    Scheduler& operator=(Scheduler&&) noexcept;
    ~Scheduler();

    /// Runs up to but not including now + `elapsed`. Parts of a microsecond carry over.
    /// A negative or non-finite time counts as none.
    template <class Rep, class Period>
    Events advance(std::chrono::duration<Rep, Period> elapsed) {
        return advance_by(std::chrono::duration<double, std::micro>(elapsed).count());
    }

    /// Its children appear at `position`; with none, or one that is not finite, where it appeared itself.
    /// False, with no effect, if it is not one of this scheduler's living monsters.
    bool report_death(SlotHandle monster, Position position, Body body = Body::returns);
    bool report_death(SlotHandle monster, detail::NoPosition none = {}, Body body = Body::returns);
    /// The monster leaves without children. Pushing it does the same, but its handle is stale at once.
    bool report_escape(SlotHandle monster);
    /// Turns down the Offer that was just read. It is due again 0.1 s later at a new spot.
    bool refuse();

    // Control. Each call is false, with no effect but a warning in `diagnostics`, for a name, id or number that the
    // chapter does not have.

    bool raise(std::string_view signal);
    /// Makes every `afterSignal` of this name count as met, from now on and in later chapters.
    void assume_raised(std::string_view signal, bool assumed = true);
    /// The number is kept through later chapters that allow it.
    bool set_variable(std::string_view name, std::int64_t number);
    /// Overrides a keep spawner's target, or with nothing gives it back to the chapter. Lowering it kills nobody.
    bool set_keep_monster_count(SpawnerId spawner, std::optional<std::int64_t> count);
    bool move_point(std::string_view point, Position position);
    bool switch_point(std::string_view point, bool on);
    /// Queues monsters as children of a living one.
    bool summon(SlotHandle parent, PrefabId prefab, Position position, std::int64_t count = 1);
    /// Queues monsters, which come with the next `advance` as far as caps, pools and offers let them.
    bool spawn(const SpawnRequest& request);
    /// A living monster leaves, and is queued to appear again with its id, spawner, stats and traits: at `position`, or
    /// else at one of its spawner's points, or else where it appeared. It counts as alive meanwhile. It needs
    /// `SchedulerOptions::remembers_stats`.
    bool send_again(SlotHandle monster, std::optional<Position> position = {});
    /// While a spawner rests it releases nothing, and its timers stand still. That holds through its wave's later
    /// turns.
    bool set_resting(SpawnerId spawner, bool resting);
    /// A random spot of the point, as a spawn would get. Empty for an unknown point.
    std::optional<Position> draw_spot(std::string_view point);
    /// Starts a running turn's or the chapter's spawner afresh, and lowers its signals. Its survivors stay its own.
    bool restart_spawner(SpawnerId spawner);
    /// Clears the waves' survivors and starts the turn of this wave number now.
    bool skip_to_wave(std::uint32_t wave);
    /// Starts the next turn now. A running turn goes on beside it, to its own end.
    bool call_next_wave();
    void set_paused(bool paused);

    /// Returns an object that the game has popped after so much time, with a BodyEnd event, also once the chapter has
    /// ended. A second call sets a new time. False for a stale handle, and for a monster or a lingering body.
    template <class Rep, class Period>
    bool push_after(SlotHandle object, std::chrono::duration<Rep, Period> delay) {
        return push_after_seconds(object, std::chrono::duration<double>(delay).count());
    }
    /// Pushes all that is in use and is no scheduler's monster or lingering body. Gives how many that was.
    std::size_t push_all_popped();

    /// Every monster leaves, and the chapter starts from time 0: with the same seed, the same run.
    void restart(std::optional<std::uint64_t> seed = {});
    /// Every monster leaves, the pools get the new sizes and originals, and the new chapter starts.
    /// False if it has errors: the old one goes on, and `diagnostics` has them. With no seed, the last one stays.
    bool change_chapter(const Chapter& chapter, std::optional<std::uint64_t> seed = {});
    /// Goes on with an edited chapter: monsters stay, waves and spawners that match keep their progress,
    /// and a chapter that has finished stays so. `diagnostics` names those that match nothing.
    /// Inside a batch it takes effect after the batch's last spawn. False as for `change_chapter`.
    bool reload(const Chapter& chapter);

    /// Replaces `bytes` with the state of the table and of every scheduler on it, for a rollback. It holds no objects.
    /// False if the outcome is `invalid`.
    bool save(std::vector<std::byte>& bytes) const;
    /// The same with the objects. False, with a diagnostic, if one comes from a Factory.
    bool save(Rollback& rollback) const;
    /// Saves a player's game: it has copies of the chapters, so it restores into edited ones too. It allocates.
    bool save_with_chapter(std::vector<std::byte>& bytes) const;
    /// Takes the table and every scheduler on it to a snapshot. One that was made since starts afresh, and one that is
    /// missing is named in `diagnostics`. The handles that were good then are good again, and every object in use is as
    /// a fresh one, for the game to refill. The pools' hooks must not pop or push meanwhile.
    /// After `save`, later spawns get the same handles as they did; after `save_with_chapter` they get new ones.
    [[nodiscard]] Restored restore(std::span<const std::byte> bytes);
    /// The same, and each object is assigned from its copy.
    [[nodiscard]] Restored restore(const Rollback& rollback);
    /// Restores a snapshot whatever names its chapters had.
    [[nodiscard]] Restored restore_renamed(std::span<const std::byte> bytes);

    // Questions. None allocates but `explain_waits` and `peaks_line`.

    /// True once the chapter has ended and all its events have been read.
    [[nodiscard]] bool finished() const;
    [[nodiscard]] Outcome outcome() const;
    /// Empty unless the outcome is `finished`.
    [[nodiscard]] std::optional<EndedBy> ended_by() const;
    /// From the last chapter that was given, and what has gone wrong since: a limit, an option that cannot be honoured,
    /// a disagreement over a shared pool, a stat that the chapter does not have. A new finding allocates.
    [[nodiscard]] std::span<const Diagnostic> diagnostics() const;
    [[nodiscard]] bool paused() const;
    [[nodiscard]] Time now() const;
    /// When something is next due. Empty if nothing can happen until the game acts.
    [[nodiscard]] std::optional<Time> next_due() const;

    /// The latest turn's number, or 0 before the first.
    [[nodiscard]] std::uint32_t wave_number() const;
    /// Empty if a wave repeats forever.
    [[nodiscard]] std::optional<std::int64_t> wave_count() const;
    /// Oldest first. The result is good until the next call of this, or the next chapter or reload.
    [[nodiscard]] std::span<const TurnInfo> running_turns() const;
    /// Living and still to come, of all that the running turns wait for; with no waves, that the chapter does.
    [[nodiscard]] std::int64_t monsters_left() const;
    /// Empty if there is none, or if it depends on deaths or a signal.
    [[nodiscard]] std::optional<Time> time_to_next_wave() const;
    /// The signal that the next turn is waiting for now, if there is one.
    [[nodiscard]] std::optional<std::string_view> next_wave_signal() const;
    /// It draws from no random stream. The result is good until the next call of any kind.
    [[nodiscard]] std::span<const Preview> preview_next_wave() const;
    [[nodiscard]] SpawnerStatus status(SpawnerId spawner) const;
    /// In words, a line for each turn and spawner that holds the chapter up.
    [[nodiscard]] std::vector<std::string> explain_waits() const;
    [[nodiscard]] bool is_alive(SlotHandle monster) const;
    /// Visits the living and the lingering, in order of slot.
    void for_each_monster(const std::function<void(const MonsterInfo&)>& visit) const;
    template <class Visit, std::enable_if_t<std::is_invocable_v<Visit&, const MonsterInfo&>, int> = 0>
    void for_each_monster(Visit&& visit) const {
        // By reference, so that no copy of it is allocated.
        const std::function<void(const MonsterInfo&)> through = [&visit](const MonsterInfo& monster) {
            visit(monster);
        };
        for_each_monster(through);
    }
    [[nodiscard]] const Tally& tally() const;
    [[nodiscard]] PrefabTally tally(PrefabId prefab) const;
    /// The prefab's `cost`. Empty if the chapter does not have it.
    [[nodiscard]] std::optional<double> cost(PrefabId prefab) const;
    /// Each pool's peak in this play of the chapter, as a line of JSON with its line break, for `spawnwell size
    /// --from`.
    [[nodiscard]] std::string peaks_line() const;
    [[nodiscard]] std::optional<std::int64_t> variable(std::string_view name) const;
    /// Where the point is now. Empty for an unknown one.
    [[nodiscard]] std::optional<Position> point_position(std::string_view point) const;

    [[nodiscard]] const Chapter& chapter() const;
    [[nodiscard]] const SlotTable& table() const;
    [[nodiscard]] std::size_t spawner_count() const;
    /// Null for a null or unknown id.
    [[nodiscard]] const Spawner* spawner(SpawnerId id) const;
    /// The spawner of this name, or with `rank` a later one of those that share it. Null if there is none.
    [[nodiscard]] SpawnerId find_spawner(std::string_view name, std::size_t rank = 0) const;
    /// Resolves a stat's name once. A name that no chapter has used yet gets an id too.
    StatId stat(std::string_view name);
    /// The same for a trait.
    TraitId trait(std::string_view name);

protected:
    /// `by_default` is called only for a prefab whose original nobody has given.
    Scheduler(const Chapter& chapter, SlotTable& table, SchedulerOptions options, Prepare prepare, Prepare by_default);
    explicit Scheduler(std::unique_ptr<detail::Engine> engine);

private:
    friend class detail::Engine;

    Events advance_by(double microseconds);
    bool push_after_seconds(SlotHandle object, double seconds);

    std::unique_ptr<detail::Engine> engine_;
};

} // namespace spawnwell
