#pragma once

#include "spawnwell/spawn/detail/run/records.hpp"
#include "spawnwell/spawn/detail/run/stat_memory.hpp"

namespace spawnwell::detail {

// Has a record for each slot of a table, which says whose monster or timed object is in it. It also has the other
// memory that grows with the slots, so that it is reserved once however many schedulers share them.
class SlotRecords {
public:
    struct BodyTimer {
        HeapNode node;
        Index monster = none;
    };

    struct QueuedNotice {
        Notice notice;
        Index next = none;
    };

    explicit SlotRecords(SlotTable& table) : table_(table) {}

    // It only ever adds.
    void reserve(std::size_t slots) {
        if (slots <= size())
            return;
        timers.reserve(slots);
        gathered.reserve(slots);
        visiting.reserve(slots);
        fit_notices(slots);
        if (stats.has_rows())
            stats.reserve(slots, 0);
        if (!birthplaces_.empty())
            birthplaces_.resize(slots);
        records_.resize(slots);
    }

    // From now on, it has room for where each monster appeared.
    void keep_birthplaces() { birthplaces_.resize(std::max<std::size_t>(size(), 1)); }
    [[nodiscard]] bool keeps_birthplaces() const { return !birthplaces_.empty(); }
    void set_birthplace(Index slot, const std::optional<Position>& place) {
        if (slot < birthplaces_.size())
            birthplaces_[slot] = place;
    }
    [[nodiscard]] std::optional<Position> birthplace(Index slot) const {
        return slot < birthplaces_.size() ? birthplaces_[slot] : std::nullopt;
    }

    // A scheduler now needs room for `events` that are about no object, in place of `before`.
    void reserve_other_events(std::size_t before, std::size_t events) {
        other_events_ += events - before;
        fit_notices(size());
    }

    [[nodiscard]] std::size_t size() const { return records_.size(); }
    MonsterRecord& operator[](Index slot) { return records_[slot]; }
    const MonsterRecord& operator[](Index slot) const { return records_[slot]; }

    // Null unless the handle is good and a scheduler has claimed it.
    [[nodiscard]] const MonsterRecord* find(SlotHandle handle) const {
        if (handle.index() >= records_.size())
            return nullptr;
        const MonsterRecord& record = records_[handle.index()];
        return record.handle == handle && record.owner != nullptr ? &record : nullptr;
    }

    // The table tells its owner when the game releases a claimed slot.
    MonsterRecord& claim(SlotHandle handle, Engine* owner) {
        SPAWNWELL_ASSERT(table_.contains(handle) && find(handle) == nullptr, "a slot in use is claimed once");
        table_.slots_[handle.index()].flags |= SlotPages::Slot::claimed;
        MonsterRecord& record = records_[handle.index()];
        record.handle = handle;
        record.owner = owner;
        return record;
    }

    // The slot stays in use, and the record keeps its other fields until the slot is claimed again.
    void let_go(Index slot) {
        table_.slots_[slot].flags &= ~SlotPages::Slot::claimed;
        records_[slot].owner = nullptr;
    }

    // Returns the object of an event that has been read, unless the game has pushed it or given it a timer.
    void release_if_unclaimed(SlotHandle object) {
        if (table_.contains(object) && (table_.slots_[object.index()].flags & SlotPages::Slot::claimed) == 0)
            table_.release(object);
    }

    // Each scheduler links its own into its own lists.
    Slab<BodyTimer> timers;
    Slab<QueuedNotice> notices;
    // By slot: what living monsters were spawned with. It has no rows unless a scheduler remembers stats.
    StatRows stats;
    // Scratch. `visiting` is a stack, since a visit may start another loop.
    std::vector<Index> gathered;
    std::vector<SlotHandle> visiting;

private:
    // An object can have two unread events: its leave, and the end of its body.
    void fit_notices(std::size_t slots) {
        if (const std::size_t wanted = slots * 2 + other_events_; wanted > notices.capacity())
            notices.reserve(std::max(wanted, notices.capacity() + notices.capacity() / 2));
    }

    SlotTable& table_;
    std::vector<MonsterRecord> records_;
    std::vector<std::optional<Position>> birthplaces_;
    std::size_t other_events_ = 0;
};

} // namespace spawnwell::detail
