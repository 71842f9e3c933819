#pragma once

#include "spawnwell/detail/heap.hpp"
#include "spawnwell/spawn/detail/run/timer_heap.hpp"

#include <string_view>

namespace spawnwell::detail {

// The queue of spawns, which finds the first that fits without looking at those that do not.
//
// Whatever does not fit sets its capacity aside. So an entry fits a resource (the chapter's cap, or a pool) exactly
// when its need and those of all entries ahead of it fit together. Each resource grants the longest run of claims that
// fits, and moves that frontier as its capacity changes. An entry whose claims are all granted is ready.
class ClaimQueue {
public:
    SPAWNWELL_DETAIL_APART void reserve(std::size_t entries, std::size_t claims);
    void clear();
    void set_resource_count(std::size_t count);
    void set_capacity(Index resource, std::int64_t capacity);
    // For a `recycle` pool: whether it has a monster or a body to take back.
    void set_can_recycle(Index resource, bool can) { resources_[resource].can_recycle = can; }

    // A new entry is outside the queue. Its claims may change only while it is.
    Index add() {
        const Index entry = entries_.add({});
        if (entry >= early_.capacity()) [[unlikely]]
            reserve(entries_.capacity(), 0);
        return entry;
    }
    void remove(Index entry);
    void add_claim(Index entry, Index resource, std::int64_t need);
    // For a `recycle` pool, where it sets nothing aside but must not recycle past an entry that does.
    SPAWNWELL_DETAIL_APART void add_wish(Index entry, Index resource, std::int64_t need);
    void clear_claims(Index entry);

    void enter(Index entry, Rank rank, std::int64_t now);
    void withdraw(Index entry);
    [[nodiscard]] bool is_inside(Index entry) const { return entries_[entry].state != State::outside; }
    [[nodiscard]] Rank rank(Index entry) const { return entries_[entry].node.rank; }
    // Only while it is outside.
    void set_rank(Index entry, Rank rank) { entries_[entry].node.rank = rank; }

    // The first entry that is due and fits, or `none`. It stays in the queue.
    Index first_that_fits(std::int64_t now);

    // Whether a pool has an object beyond those that entries ahead of `rank` have set aside.
    SPAWNWELL_DETAIL_APART bool has_spare(Index resource, Rank rank);

    [[nodiscard]] bool has_due() const { return entries_.size() > early_.size(); }
    [[nodiscard]] std::int64_t next_due() const { return early_.next_due(); }

    // The resource that holds an entry back, or `none`.
    [[nodiscard]] Index blocker(Index entry) const;

    template <class Visit>
    void for_each_claim(Index entry, Visit visit) const {
        for (Index claim = entries_[entry].claims; claim != none; claim = claims_[claim].next)
            visit(claims_[claim].resource, claims_[claim].need);
    }

    [[nodiscard]] std::string_view validate() const;

private:
    enum class State : std::uint8_t { outside, early, blocked, ready, parked };

    struct Entry {
        HeapNode node;
        Index claims = none;
        Index wishes = none;
        // Its claims that are not granted; while parked, the resource that it is parked at.
        Index count = 0;
        State state = State::outside;
    };

    struct Claim {
        HeapNode node;
        std::int64_t need = 0;
        Index entry = none;
        Index resource = none;
        Index next = none;
        bool granted = false;
    };

    struct Resource {
        std::int64_t capacity = 0;
        std::int64_t granted_need = 0;
        Heap<Top::latest> granted;
        Heap<> waiting;
        // Entries that are ready but for a wish here.
        Heap<> parked;
        bool can_recycle = false;
        bool is_dirty = false;
        bool is_watched = false;
    };

    enum class Spare : std::uint8_t { enough, too_few, too_few_and_none_ahead };

    void admit(Index entry);
    void mark(Index resource);
    SPAWNWELL_DETAIL_APART void balance(Index resource);
    void set_granted(Index claim, bool granted);
    void leave_heap(Index entry);
    void make_ready(Index entry);
    Spare spare(Index resource, Rank rank, std::int64_t need);
    bool allows(Index resource, Rank rank, std::int64_t need);
    SPAWNWELL_DETAIL_APART Index unmet_wish(Index entry);
    SPAWNWELL_DETAIL_APART void wake_one(Index resource);

    Slab<Entry> entries_;
    Slab<Claim> claims_;
    std::vector<Resource> resources_;
    std::vector<Index> dirty_;
    // Resources that have parked entries.
    std::vector<Index> watched_;
    // The entries that are not due yet.
    TimerHeap early_;
    Heap<> ready_;
};

} // namespace spawnwell::detail
