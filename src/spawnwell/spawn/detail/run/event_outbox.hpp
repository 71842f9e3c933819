#pragma once

#include "spawnwell/spawn/detail/run/object_journal.hpp"
#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"

namespace spawnwell::detail {

// Owns the events that the game has not read, and the one that it is reading with that event's stats and spots.
// Each stays readable until the next, and its ids are those of the current plan.
class EventOutbox {
public:
    // With `object_events`, it also tells what happens to the table's slots, if the table is bare and unused.
    EventOutbox(SlotTable& table, bool object_events);
    EventOutbox(const EventOutbox&) = delete;
    EventOutbox& operator=(const EventOutbox&) = delete;
    // Returns the objects that wait only for their events to be read.
    ~EventOutbox(); // NOLINT(bugprone-exception-escape): reading a notice cannot throw

    struct Capacity {
        std::size_t events = 0;
        std::size_t objects = 0;
        std::size_t stats = 0;
        // The most monsters in one pick.
        std::size_t members = 0;
    };
    void reserve(const Capacity& capacity);
    void reserve_events(std::size_t events) { notices_.reserve(events); }
    // Drops all unread events, but for changes to objects, and returns no object.
    void clear();
    // Gives the events the ids of a new plan, and drops the unread ones whose subject is gone.
    void carry(const PlanMatching& matching);

    template <class What>
    void post(Time time, const What& what) {
        notices_.push_back({time, what});
    }
    // To be filled in place: copying an event that was just written field by field stalls the processor.
    Leave& post_leave(Time time) {
        Notice& notice = notices_.emplace_back();
        notice.time = time;
        return std::get<Leave>(notice.what);
    }

    [[nodiscard]] bool has_unread() const { return !notices_.empty(); }
    [[nodiscard]] bool has_object_changes() const { return journal_ && (!journal_->empty() || held_); }
    [[nodiscard]] bool has_object_to_return() const { return bool{returning_}; }
    [[nodiscard]] bool holds_event_back() const { return held_.has_value(); }
    [[nodiscard]] bool sends_object_changes() const { return journal_ != nullptr; }

    // Appends the objects that return once their events are read.
    void list_leaving(std::vector<SlotHandle>& slots) const;
    // The table is about to be destroyed.
    void detach();

    // Call it before each event. It returns the object that the last one was about, unless that now has a time of its
    // own.
    void return_object() {
        if (!returning_)
            return;
        if (const SlotHandle object = std::exchange(returning_, {});
            table_.contains(object) && !TableAccess::is_claimed(table_, object))
            table_.release(object);
    }
    // The oldest that was posted.
    const Event* read();
    // Whether the last event that was no spawn is an offer.
    [[nodiscard]] bool has_given_offer() const { return event_.offer() != nullptr; }

    // A spawn and an offer are read at once, and never wait in line.
    // The caller sets every field of the spawn, and then gives the game `spawned()`.
    Spawn& start_spawn(Time time) {
        spawned_.time = time;
        return *never_null(std::get_if<Spawn>(&spawned_.what));
    }
    [[nodiscard]] const Event* spawned() const { return &spawned_; }
    std::pmr::vector<Stat>& stats() { return stats_; }
    // It keeps copies of the offer's lists.
    SPAWNWELL_DETAIL_APART const Event* give_offer(Time time, const Offer& offer);

    // What `next_event()` did to the slots is told before its event, so that a spawn finds its object shown.
    template <class Next>
    const Event* read_with_objects(const Clock& clock, Next next_event) {
        if (!has_object_changes()) {
            const Event* event = next_event();
            if (journal_->empty())
                return event;
            if (event != nullptr)
                held_ = *event;
        }
        event_ = journal_->empty() ? *std::exchange(held_, {}) : Event{clock.now, journal_->take()};
        return &event_;
    }

    void save(SnapshotData& data) const;
    void restore(const SnapshotData& data);
    [[nodiscard]] std::string_view validate(const Plan& plan) const;

private:
    SlotTable& table_;
    std::vector<Notice> notices_;
    std::size_t notices_read_ = 0;
    Event event_;
    // Spawns have an event of their own, which then need not be built anew for each.
    Event spawned_{{}, Spawn{}};
    // The object of the event that was just read.
    SlotHandle returning_;
    // It frees nothing, so the lists of the event that is being read outlast a reload that makes these grow.
    std::pmr::monotonic_buffer_resource lists_{std::pmr::new_delete_resource()};
    std::pmr::vector<Stat> stats_{&lists_};
    std::pmr::vector<PrefabId> offered_prefabs_{&lists_};
    std::pmr::vector<Position> offered_spots_{&lists_};
    // Only for a game that owns its objects.
    std::unique_ptr<ObjectJournal> journal_;
    // An event that waits until the changes that came before it have been read.
    std::optional<Event> held_;
};

} // namespace spawnwell::detail
