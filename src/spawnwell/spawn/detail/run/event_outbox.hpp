#pragma once

#include "spawnwell/spawn/detail/world/object_journal.hpp"
#include "spawnwell/spawn/detail/world/slot_records.hpp"

namespace spawnwell::detail {

// Owns the events that the game has not read, and the one that it is reading with that event's stats and spots.
// Each stays readable until the next, and its ids are those of the current plan.
class EventOutbox {
public:
    explicit EventOutbox(SlotRecords& records) : records_(records) {}

    // From now on it also gives the changes to the table's objects. With null, it stops.
    void set_journal(ObjectJournal* journal) { journal_ = journal; }
    // `members` is the most monsters in one pick.
    void reserve(std::size_t stats, std::size_t members);
    // Drops all unread events, but for changes to objects, and returns no object.
    void clear();
    // Gives the events the ids of a new plan, and drops the unread ones whose subject is gone.
    void carry(const PlanMatching& matching);

    template <class What>
    void post(Time time, const What& what) {
        append() = {time, what};
    }
    // To be filled in place: copying an event that was just written field by field stalls the processor.
    Leave& post_leave(Time time) {
        Notice& notice = append();
        notice.time = time;
        return notice.what.emplace<Leave>();
    }

    [[nodiscard]] bool has_unread() const { return first_ != none; }
    // These come before any other event: changes to objects, and then the spawn that they were made for.
    [[nodiscard]] bool has_urgent() const { return holds_spawn_ || has_object_changes(); }
    [[nodiscard]] bool has_object_changes() const { return journal_ != nullptr && !journal_->empty(); }
    [[nodiscard]] bool has_object_to_return() const { return bool{returning_}; }
    [[nodiscard]] ObjectJournal* journal() const { return journal_; }

    // Appends the objects that return once their events are read. Some may have been pushed already.
    void list_leaving(std::vector<SlotHandle>& slots) const;

    // Call it before each event. It returns the object that the last one was about.
    void return_object() {
        if (returning_)
            records_.release_if_unclaimed(std::exchange(returning_, {}));
    }
    SPAWNWELL_DETAIL_APART const Event* read_urgent(Time now);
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
    // Null if the spawn must wait until the game has heard that its object is shown.
    const Event* spawned() {
        holds_spawn_ = has_object_changes();
        return holds_spawn_ ? nullptr : &spawned_;
    }
    std::pmr::vector<Stat>& stats() { return stats_; }
    // It keeps copies of the offer's lists.
    SPAWNWELL_DETAIL_APART const Event* give_offer(Time time, const Offer& offer);

    void save(SchedulerData& data, const Plan& plan) const;
    void restore(const SchedulerData& data, const Plan& plan, const StatNames& names);
    [[nodiscard]] std::string_view validate(const Plan& plan) const;

private:
    Notice& append() {
        const Index index = records_.notices.take();
        (first_ != none ? records_.notices[last_].next : first_) = index;
        last_ = index;
        records_.notices[index].next = none;
        return records_.notices[index].notice;
    }

    // Removes the oldest. It is good until the next is posted.
    const Notice& take_first() {
        records_.notices.remove(first_);
        return records_.notices[std::exchange(first_, records_.notices[first_].next)].notice;
    }

    template <class Visit>
    void for_each_unread(Visit visit) const {
        for (Index index = first_; index != none; index = records_.notices[index].next)
            visit(records_.notices[index].notice);
    }

    SlotRecords& records_;
    // The unread events, as a list through the records' notices.
    Index first_ = none;
    Index last_ = none;
    Event event_{{}, ChapterEnd{}};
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
    ObjectJournal* journal_ = nullptr;
    bool holds_spawn_ = false;
};

} // namespace spawnwell::detail
