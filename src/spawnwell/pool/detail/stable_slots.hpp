#pragma once

#include "spawnwell/detail/guard.hpp"
#include "spawnwell/pool/detail/generation.hpp"
#include "spawnwell/pool/detail/poison.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <memory_resource>
#include <new>
#include <span>

namespace spawnwell::detail {

// The memory behind a Pool: one block for the size made ahead, then chunks. No object in it ever moves.
//
// One array has the slots that are not in use, each as the handle that it will give next: those with an object as a
// stack from its start, and the vacant ones as a stack from its end. A list through the slots would be smaller, but
// each pop would then wait for the load of the one before.
template <class T>
class StableSlots {
public:
    struct Slot {
        std::uint32_t* generation = nullptr;
        Cell<T>* cell = nullptr;

        [[nodiscard]] T& object() const { return *std::launder(reinterpret_cast<T*>(cell)); }
    };

    StableSlots(std::size_t size, std::pmr::memory_resource* memory) : block_size_(size), memory_(memory) {
        if (size == 0)
            return;
        grow_tables(0);
        Guard undo([this] { free_tables(); });
        fill(block_, 0, size);
        undo.dismiss();
    }

    StableSlots(const StableSlots&) = delete;
    StableSlots& operator=(const StableSlots&) = delete;

    ~StableSlots() {
        free(block_, block_size_);
        for (Chunk& chunk : chunks_)
            free(chunk, chunk_size);
        free_tables();
    }

    // The block made ahead, which takes no look-up.
    [[nodiscard]] bool is_in_block(std::size_t index) const { return index < block_size_; }
    [[nodiscard]] Slot in_block(std::size_t index) const { return {block_.generations + index, block_.cells + index}; }

    [[nodiscard]] bool has_memory(std::size_t index) const {
        return is_in_block(index) ||
               (index < end_index() && chunks_[(index - block_size_) / chunk_size].cells != nullptr);
    }

    // For an index that has memory.
    [[nodiscard]] Slot at(std::size_t index) const {
        if (is_in_block(index))
            return in_block(index);
        const std::size_t beyond = index - block_size_;
        const Chunk& chunk = chunks_[beyond / chunk_size];
        return {chunk.generations + beyond % chunk_size, chunk.cells + beyond % chunk_size};
    }

    [[nodiscard]] std::size_t end_index() const { return block_size_ + chunks_.size() * chunk_size; }

    // Calls `visit(first_index, first_slot, count)` for the block and for each chunk that has memory.
    template <class Visit>
    void for_each_stretch(Visit visit) {
        visit(std::size_t{0}, in_block(0), block_size_);
        for (std::size_t i = 0, count = chunks_.size(); i < count; ++i) {
            if (chunks_[i].cells == nullptr)
                continue;
            // So that a visit that trims or clears cannot free it.
            ++chunks_[i].taken;
            const Guard unpin([this, i] { --chunks_[i].taken; });
            visit(block_size_ + i * chunk_size, Slot{chunks_[i].generations, chunks_[i].cells}, chunk_size);
        }
    }

    [[nodiscard]] std::span<SlotHandle> free_slots() const { return {first_free_, end_free_}; }
    [[nodiscard]] SlotHandle top_free() const { return end_free_[-1]; }
    void drop_free() { --end_free_; }
    void add_free(SlotHandle next) { *end_free_++ = next; }

    // A mark on the stack of free slots, which tells with one comparison that a pop is nothing special.
    void set_mark(std::size_t height) { mark_ = first_free_ + height; }
    [[nodiscard]] bool is_above_mark() const { return end_free_ > mark_; }

    // A slot with no object in it, or null when the indices are used up. The mark must be set anew afterward.
    SlotHandle take_vacant() {
        if (first_vacant_ == end_vacant_ && !add_chunk())
            return {};
        ++chunk_of(first_vacant_->index()).taken;
        return *first_vacant_++;
    }

    // A retired slot stays taken, so that neither it nor its chunk is used anew.
    void vacate(std::uint32_t index) {
        const Slot slot = at(index);
        slot.cell->hide();
        if (*slot.generation == last_generation)
            return;
        *--first_vacant_ = {index, *slot.generation + 1};
        --chunk_of(index).taken;
    }

    void free_empty_chunks() {
        const auto goes = [this](SlotHandle slot) {
            return !is_in_block(slot.index()) && chunk_of(slot.index()).taken == 0;
        };
        first_vacant_ =
            std::remove_if(std::reverse_iterator(end_vacant_), std::reverse_iterator(first_vacant_), goes).base();
        for (Chunk& chunk : chunks_) {
            if (chunk.taken != 0 || chunk.cells == nullptr)
                continue;
            chunk.generation = *std::max_element(chunk.generations, chunk.generations + chunk_size);
            free(chunk, chunk_size);
        }
        first_freed_ = 0;
    }

private:
    struct Chunk {
        Cell<T>* cells = nullptr;
        std::uint32_t* generations = nullptr;
        std::uint32_t taken = 0;
        // Where its slots start: above any handle from before the chunk was freed.
        std::uint32_t generation = first_generation;
    };

    static constexpr std::size_t chunk_size = std::bit_floor(std::clamp<std::size_t>(16384 / sizeof(T), 1, 1024));
    static constexpr std::size_t alignment = std::max<std::size_t>(alignof(Cell<T>), 64);

    static constexpr std::size_t cell_bytes(std::size_t count) { return (count * sizeof(Cell<T>) + 7) / 8 * 8; }
    static constexpr std::size_t bytes(std::size_t count) { return cell_bytes(count) + count * sizeof(std::uint32_t); }
    [[nodiscard]] std::size_t table_bytes(std::size_t chunks) const {
        return (block_size_ + chunks * chunk_size) * sizeof(SlotHandle) + chunks * sizeof(Chunk);
    }

    Chunk& chunk_of(std::size_t index) {
        return is_in_block(index) ? block_ : chunks_[(index - block_size_) / chunk_size];
    }

    bool add_chunk() {
        while (first_freed_ < chunks_.size() && chunks_[first_freed_].cells != nullptr)
            ++first_freed_;
        if (first_freed_ == chunks_.size()) {
            if (end_index() >= no_index - chunk_size)
                return false;
            if (chunks_.size() == chunk_capacity_)
                grow_tables(chunk_capacity_ * 2 + 1);
            std::construct_at(chunks_.data() + chunks_.size());
            chunks_ = {chunks_.data(), chunks_.size() + 1};
        }
        fill(chunks_[first_freed_], block_size_ + first_freed_ * chunk_size, chunk_size);
        return true;
    }

    // The stacks and the list of chunks share one allocation, so growth takes two at most. No slot is vacant here.
    void grow_tables(std::size_t chunk_capacity) {
        auto* stacks = static_cast<SlotHandle*>(memory_->allocate(table_bytes(chunk_capacity), alignof(SlotHandle)));
        SlotHandle* const end = stacks + block_size_ + chunk_capacity * chunk_size;
        auto* chunks = reinterpret_cast<Chunk*>(end);
        std::uninitialized_copy(chunks_.begin(), chunks_.end(), chunks);
        end_free_ = std::uninitialized_copy(first_free_, end_free_, stacks);
        free_tables();
        mark_ = end_free_;
        first_free_ = stacks;
        first_vacant_ = end_vacant_ = end;
        chunks_ = {chunks, chunks_.size()};
        chunk_capacity_ = chunk_capacity;
    }

    void free_tables() {
        if (first_free_ != nullptr)
            memory_->deallocate(first_free_, table_bytes(chunk_capacity_), alignof(SlotHandle));
    }

    void fill(Chunk& chunk, std::size_t first_index, std::size_t count) {
        auto* memory = static_cast<std::byte*>(memory_->allocate(bytes(count), alignment));
        chunk.cells = reinterpret_cast<Cell<T>*>(memory);
        chunk.generations = reinterpret_cast<std::uint32_t*>(memory + cell_bytes(count));
        poison(memory, cell_bytes(count));
        std::uninitialized_fill_n(chunk.generations, count, chunk.generation);
        for (std::size_t i = 0; i < count; ++i)
            *--first_vacant_ = {static_cast<std::uint32_t>(first_index + i), chunk.generation + 1};
    }

    void free(Chunk& chunk, std::size_t count) {
        if (chunk.cells == nullptr)
            return;
        unpoison(chunk.cells, cell_bytes(count));
        memory_->deallocate(chunk.cells, bytes(count), alignment);
        chunk.cells = nullptr;
    }

    SlotHandle* end_free_ = nullptr;
    SlotHandle* mark_ = nullptr;
    std::size_t block_size_;
    Chunk block_;
    SlotHandle* first_free_ = nullptr;
    SlotHandle* first_vacant_ = nullptr;
    SlotHandle* end_vacant_ = nullptr;
    std::span<Chunk> chunks_;
    std::size_t chunk_capacity_ = 0;
    std::size_t first_freed_ = 0;
    std::pmr::memory_resource* memory_;
};

} // namespace spawnwell::detail
