#pragma once

#include "spawnwell/detail/assert.hpp"
#include "spawnwell/detail/hints.hpp"

#include <cstdint>
#include <utility>
#include <vector>

namespace spawnwell::detail {

using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

template <class Container>
Index size_of(const Container& container) {
    return static_cast<Index>(container.size());
}

// Records by index, with the freed ones used again. Freeing never allocates.
template <class T>
class Slab {
public:
    SPAWNWELL_DETAIL_APART void reserve(std::size_t count) {
        items_.reserve(count);
        free_.reserve(count);
    }

    // After this, the next `take` cannot throw.
    void reserve_one() {
        if (free_.empty() && items_.size() == capacity()) [[unlikely]]
            reserve(items_.size() * 2 + 16);
    }

    // A new record, or one with the value that it was freed with.
    Index take() {
        if (free_.empty()) {
            reserve_one();
            items_.emplace_back();
            return size_of(items_) - 1;
        }
        const Index index = free_.back();
        free_.pop_back();
        return index;
    }

    Index add(const T& item) {
        const Index index = take();
        items_[index] = item;
        return index;
    }

    void clear() {
        items_.clear();
        free_.clear();
    }

    // The record keeps its last value until it is used again.
    void remove(Index index) {
        SPAWNWELL_ASSERT(index < items_.size() && free_.size() < items_.size(), "only a record in use can be freed");
        free_.push_back(index);
    }

    T& operator[](Index index) { return items_[index]; }
    const T& operator[](Index index) const { return items_[index]; }
    [[nodiscard]] Index end_index() const { return size_of(items_); }
    [[nodiscard]] std::size_t size() const { return items_.size() - free_.size(); }
    [[nodiscard]] std::size_t capacity() const { return free_.capacity(); }

private:
    std::vector<T> items_;
    std::vector<Index> free_;
};

struct Links {
    Index previous = none;
    Index next = none;
};

// A doubly linked list through the `Links` member of records, oldest first.
struct List {
    Index first = none;
    Index last = none;

    template <auto Member, class Records>
    void append(Records& records, Index index) {
        records[index].*Member = {last, none};
        (last != none ? (records[last].*Member).next : first) = index;
        last = index;
    }

    // `next` must be in the list.
    template <auto Member, class Records>
    void insert_before(Records& records, Index index, Index next) {
        const Index previous = std::exchange((records[next].*Member).previous, index);
        records[index].*Member = {previous, next};
        (previous != none ? (records[previous].*Member).next : first) = index;
    }

    template <auto Member, class Records>
    void unlink(Records& records, Index index) {
        const Links links = records[index].*Member;
        (links.previous != none ? (records[links.previous].*Member).next : first) = links.next;
        (links.next != none ? (records[links.next].*Member).previous : last) = links.previous;
    }

    // `visit(index)` may unlink that record.
    template <auto Member, class Records, class Visit>
    void for_each(const Records& records, Visit visit) const {
        for (Index index = first; index != none;)
            visit(std::exchange(index, (records[index].*Member).next));
    }
};

} // namespace spawnwell::detail
