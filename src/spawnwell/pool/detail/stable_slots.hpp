#pragma once

#include "spawnwell/pool/detail/generation.hpp"
#include "spawnwell/pool/detail/poison.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <memory_resource>
#include <new>
#include <vector>

namespace spawnwell::detail {

// The memory behind a Pool: one block for the size made ahead, then chunks. Nothing in it ever moves.
template <class T>
class StableSlots {
public:
    struct State {
        std::uint32_t generation;
        std::uint32_t next;
    };

    struct Slot {
        State* state = nullptr;
        Cell<T>* cell = nullptr;

        [[nodiscard]] T& object() const { return *std::launder(reinterpret_cast<T*>(cell)); }
    };

    StableSlots(std::size_t size, std::pmr::memory_resource* memory) : first_size_(size), chunks_(memory) {
        if (size > 0)
            fill(first_, 0, size);
    }

    StableSlots(const StableSlots&) = delete;
    StableSlots& operator=(const StableSlots&) = delete;

    ~StableSlots() {
        free(first_, first_size_);
        for (Chunk& chunk : chunks_)
            free(chunk, chunk_size);
    }

    [[nodiscard]] std::size_t end_index() const { return first_size_ + chunks_.size() * chunk_size; }

    // For an index that is known to have memory.
    [[nodiscard]] Slot at(std::size_t index) const {
        if (index < first_size_) [[likely]]
            return {first_.states + index, first_.cells + index};
        const std::size_t beyond = index - first_size_;
        const Chunk& chunk = chunks_[beyond / chunk_size];
        return {chunk.states + beyond % chunk_size, chunk.cells + beyond % chunk_size};
    }

    [[nodiscard]] bool has_memory(std::size_t index) const {
        if (index < first_size_) [[likely]]
            return true;
        return index < end_index() && chunks_[(index - first_size_) / chunk_size].cells != nullptr;
    }

    // A slot with no object in it, or no_index when the indices are used up.
    std::uint32_t take_vacant() {
        if (vacant_ == no_index && !add_chunk())
            return no_index;
        const std::uint32_t index = vacant_;
        vacant_ = at(index).state->next;
        ++chunk_of(index).taken;
        return index;
    }

    // A retired slot stays taken, so that neither it nor its chunk is used anew.
    void vacate(std::uint32_t index) {
        const Slot slot = at(index);
        slot.cell->hide();
        if (slot.state->generation == last_generation)
            return;
        slot.state->next = vacant_;
        vacant_ = index;
        --chunk_of(index).taken;
    }

    void free_empty_chunks() {
        for (std::uint32_t* link = &vacant_; *link != no_index;) {
            if (*link >= first_size_ && chunk_of(*link).taken == 0)
                *link = at(*link).state->next;
            else
                link = &at(*link).state->next;
        }
        for (Chunk& chunk : chunks_) {
            if (chunk.taken != 0 || chunk.cells == nullptr)
                continue;
            for (std::size_t i = 0; i < chunk_size; ++i)
                chunk.generation = std::max(chunk.generation, chunk.states[i].generation);
            free(chunk, chunk_size);
        }
        first_freed_ = 0;
    }

private:
    struct Chunk {
        Cell<T>* cells = nullptr;
        State* states = nullptr;
        std::uint32_t taken = 0;
        // Where its slots start: above any handle from before the chunk was freed.
        std::uint32_t generation = first_generation;
    };

    static constexpr std::size_t chunk_size = std::bit_floor(std::clamp<std::size_t>(16384 / sizeof(T), 1, 1024));
    static constexpr std::size_t alignment = std::max<std::size_t>(alignof(Cell<T>), 64);

    static constexpr std::size_t cell_bytes(std::size_t count) { return (count * sizeof(Cell<T>) + 7) / 8 * 8; }
    static constexpr std::size_t bytes(std::size_t count) { return cell_bytes(count) + count * sizeof(State); }

    Chunk& chunk_of(std::size_t index) {
        return index < first_size_ ? first_ : chunks_[(index - first_size_) / chunk_size];
    }

    bool add_chunk() {
        while (first_freed_ < chunks_.size() && chunks_[first_freed_].cells != nullptr)
            ++first_freed_;
        if (first_freed_ == chunks_.size()) {
            if (end_index() >= no_index - chunk_size)
                return false;
            chunks_.emplace_back();
        }
        fill(chunks_[first_freed_], first_size_ + first_freed_ * chunk_size, chunk_size);
        return true;
    }

    void fill(Chunk& chunk, std::size_t first_index, std::size_t count) {
        auto* memory = static_cast<std::byte*>(chunks_.get_allocator().resource()->allocate(bytes(count), alignment));
        chunk.cells = reinterpret_cast<Cell<T>*>(memory);
        chunk.states = reinterpret_cast<State*>(memory + cell_bytes(count));
        poison(memory, cell_bytes(count));
        for (std::size_t i = 0; i < count; ++i) {
            std::construct_at(chunk.states + i, State{chunk.generation, vacant_});
            vacant_ = static_cast<std::uint32_t>(first_index + i);
        }
    }

    void free(Chunk& chunk, std::size_t count) {
        if (chunk.cells == nullptr)
            return;
        unpoison(chunk.cells, cell_bytes(count));
        chunks_.get_allocator().resource()->deallocate(chunk.cells, bytes(count), alignment);
        chunk.cells = nullptr;
    }

    Chunk first_;
    std::size_t first_size_;
    std::pmr::vector<Chunk> chunks_;
    std::size_t first_freed_ = 0;
    std::uint32_t vacant_ = no_index;
};

} // namespace spawnwell::detail
