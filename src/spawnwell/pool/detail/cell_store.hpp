#pragma once

#include "spawnwell/pool/detail/poison.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <memory_resource>
#include <new>
#include <utility>

namespace spawnwell::detail {

// Raw cells for objects of one type, in chunks that never move. Growth is one allocation.
template <class T>
class CellStore {
public:
    using CellType = Cell<T, void*>;

    explicit CellStore(std::pmr::memory_resource* memory) : memory_(memory) {}
    CellStore(const CellStore&) = delete;
    CellStore& operator=(const CellStore&) = delete;
    ~CellStore() {
        while (chunks_ != nullptr)
            free_chunk(chunks_);
    }

    // Reserves memory for `count` objects in all.
    void reserve(std::size_t count) {
        if (count > capacity_)
            add_chunk(count - capacity_);
    }

    void* take() {
        if (free_ == nullptr && fresh_ == fresh_end_)
            add_chunk(std::max<std::size_t>(capacity_ / 4, 4));
        CellType* cell = free_ != nullptr ? std::exchange(free_, next_of(free_)) : fresh_++;
        cell->show();
        return cell;
    }

    void give_back(void* cell) { link(static_cast<CellType*>(cell), free_); }

    [[nodiscard]] bool holds(const void* memory) const {
        Chunk* chunk = chunks_;
        while (chunk != nullptr && !is_in(chunk, memory))
            chunk = chunk->next;
        return chunk != nullptr;
    }

    // Chunks grow by a quarter each, so there are few, and one walk of the free cells for each is cheap enough.
    void free_empty_chunks() {
        for (Chunk** chunk = &chunks_; *chunk != nullptr;) {
            const auto holds = [own = *chunk](const CellType* cell) { return is_in(own, cell); };
            const bool is_fresh = fresh_ != fresh_end_ && holds(fresh_);
            auto unused = static_cast<std::size_t>(is_fresh ? fresh_end_ - fresh_ : 0);
            for (CellType* cell = free_; cell != nullptr; cell = next_of(cell))
                unused += holds(cell) ? 1U : 0U;
            if (unused < (*chunk)->count) {
                chunk = &(*chunk)->next;
                continue;
            }
            for (CellType* cell = std::exchange(free_, nullptr); cell != nullptr;) {
                CellType* next = next_of(cell);
                if (!holds(cell))
                    link(cell, free_);
                cell = next;
            }
            if (is_fresh)
                fresh_ = fresh_end_ = nullptr;
            free_chunk(*chunk);
        }
    }

private:
    struct alignas((std::max)(alignof(CellType), alignof(std::max_align_t))) Chunk {
        Chunk* next;
        std::size_t count;
    };

    static CellType* cells(Chunk* chunk) { return reinterpret_cast<CellType*>(chunk + 1); }
    static std::size_t bytes(std::size_t count) { return sizeof(Chunk) + count * sizeof(CellType); }

    static bool is_in(Chunk* chunk, const void* memory) {
        const std::less<const void*> is_before;
        return !is_before(memory, cells(chunk)) && is_before(memory, cells(chunk) + chunk->count);
    }

    static CellType* next_of(CellType* cell) {
        void* next = nullptr;
        cell->show();
        std::memcpy(&next, cell, sizeof next);
        cell->hide();
        return static_cast<CellType*>(next);
    }

    static void link(CellType* cell, CellType*& list) {
        void* next = std::exchange(list, cell);
        cell->show();
        std::memcpy(cell, &next, sizeof next);
        cell->hide();
    }

    void add_chunk(std::size_t count) {
        chunks_ = ::new (memory_->allocate(bytes(count), alignof(Chunk))) Chunk{chunks_, count};
        while (fresh_ != fresh_end_)
            link(fresh_++, free_);
        fresh_ = cells(chunks_);
        fresh_end_ = fresh_ + count;
        capacity_ += count;
        poison(fresh_, count * sizeof(CellType));
    }

    void free_chunk(Chunk*& place) {
        Chunk* chunk = std::exchange(place, place->next);
        capacity_ -= chunk->count;
        unpoison(chunk, bytes(chunk->count));
        memory_->deallocate(chunk, bytes(chunk->count), alignof(Chunk));
    }

    std::pmr::memory_resource* memory_;
    Chunk* chunks_ = nullptr;
    CellType* free_ = nullptr;
    // The part of the newest chunk that was never used.
    CellType* fresh_ = nullptr;
    CellType* fresh_end_ = nullptr;
    std::size_t capacity_ = 0;
};

} // namespace spawnwell::detail
