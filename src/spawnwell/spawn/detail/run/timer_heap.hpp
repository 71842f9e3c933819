#pragma once

#include "spawnwell/detail/slab.hpp"

#include <algorithm>

namespace spawnwell::detail {

// Indices by their due times, for times that come in no order. Equal times leave in no set order.
// It is an array with four children to a node, and picks the earliest of them with no branch to mispredict.
class TimerHeap {
public:
    // For indices below `count`. After this, `push` cannot throw.
    void reserve(std::size_t count) {
        if (count <= places_.size())
            return;
        dues_.resize(count + width, INT64_MAX);
        indices_.resize(count);
        places_.resize(count);
    }

    void clear() { std::fill_n(dues_.begin(), std::exchange(size_, 0), INT64_MAX); }

    [[nodiscard]] std::size_t capacity() const { return places_.size(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    // INT64_MAX if it is empty.
    [[nodiscard]] std::int64_t next_due() const { return dues_[0]; }
    [[nodiscard]] Index top() const { return indices_[0]; }

    void push(Index index, std::int64_t due) { rise(size_++, index, due); }

    // The hole sinks to the bottom, where the last is likely to belong.
    void erase(Index index) {
        SPAWNWELL_ASSERT(places_[index] < size_ && indices_[places_[index]] == index, "the index is in the heap");
        std::size_t hole = places_[index];
        const std::int64_t last_due = std::exchange(dues_[--size_], INT64_MAX);
        if (hole == size_)
            return;
        const std::int64_t* const dues = dues_.data();
        for (std::size_t first = hole * width + 1; first < size_; first = hole * width + 1) {
            const std::size_t left = first + (dues[first + 1] < dues[first] ? 1 : 0);
            const std::size_t right = first + 2 + (dues[first + 3] < dues[first + 2] ? 1 : 0);
            const std::size_t child = left + (right - left) * (dues[right] < dues[left] ? 1 : 0);
            put(std::exchange(hole, child), indices_[child], dues[child]);
        }
        rise(hole, indices_[size_], last_due);
    }

private:
    static constexpr std::size_t width = 4;

    void put(std::size_t place, Index index, std::int64_t due) {
        dues_[place] = due;
        indices_[place] = index;
        places_[index] = static_cast<Index>(place);
    }

    void rise(std::size_t hole, Index index, std::int64_t due) {
        while (hole > 0 && due < dues_[(hole - 1) / width]) {
            const std::size_t parent = (hole - 1) / width;
            put(std::exchange(hole, parent), indices_[parent], dues_[parent]);
        }
        put(hole, index, due);
    }

    // By place. Beyond `size_`, each due is INT64_MAX.
    std::vector<std::int64_t> dues_ = std::vector<std::int64_t>(width, INT64_MAX);
    std::vector<Index> indices_;
    // By index.
    std::vector<Index> places_;
    std::size_t size_ = 0;
};

} // namespace spawnwell::detail
