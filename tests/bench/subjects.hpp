#pragma once

#include "spawnwell/pool.hpp"

#include <memory_resource>

// What is measured. A subject is made with room for `size` objects, and has:
//   create() and destroy(ref), at(ref)   for objects that others refer to;
//   add(object) and update(step)         for objects that are only iterated. `step` gives false to remove one.

namespace spawnwell::bench {

// DensePool's loop is unrolled. That helps some peers and harms others, so each is measured both ways under one name,
// and the report keeps its better time.
enum class Loop : std::uint8_t { plain, unrolled };

// Calls `stays(i)` from `end` - 1 down to `first`, and `remove(i)` for those that do not.
template <Loop Kind, class Stays, class Remove>
[[gnu::always_inline]] inline void sweep(std::size_t first, std::size_t end, Stays stays, Remove remove) {
    if constexpr (Kind == Loop::plain) {
        for (std::size_t i = end; i-- > first;) {
            if (stays(i)) [[likely]]
                continue;
            remove(i);
        }
    } else {
        const auto finds_one = [&] {
            SPAWNWELL_DETAIL_UNROLL
            while (end != first) {
                if (!stays(--end)) [[unlikely]]
                    return true;
            }
            return false;
        };
        while (finds_one())
            remove(end);
    }
}

// An allocator cannot iterate, so a vector of pointers does, with swap and pop.
template <class T, class Allocator, Loop Kind = Loop::plain>
class Pointers {
public:
    using Ref = T*;

    explicit Pointers(std::size_t size) : allocator_(size) { all_.reserve(size); }
    Pointers(const Pointers&) = delete;
    Pointers& operator=(const Pointers&) = delete;
    ~Pointers() {
        update([](T& /*object*/) { return false; });
    }

    Ref create() { return ::new (allocator_.allocate()) T; }
    void destroy(Ref object) { allocator_.deallocate(object); }
    static T& at(Ref object) { return *object; }

    void add(const T& object) { all_.push_back(::new (allocator_.allocate()) T(object)); }

    template <class Step>
    void update(Step step) {
        const auto remove = [this](std::size_t i) {
            destroy(all_[i]);
            all_[i] = all_.back();
            all_.pop_back();
        };
        sweep<Kind>(
            0, all_.size(), [&](std::size_t i) { return step(*all_[i]); }, remove);
    }

protected:
    Allocator allocator_;
    std::vector<T*> all_;
};

template <class T>
struct Heap {
    explicit Heap(std::size_t /*size*/) {}
    static void* allocate() { return ::operator new(sizeof(T)); }
    static void deallocate(T* object) { ::operator delete(object); }
};

// The usual first version of a game, at its best: one erase for the whole frame.
template <class T>
struct NewAndErase : Pointers<T, Heap<T>> {
    using Pointers<T, Heap<T>>::Pointers;

    template <class Step>
    void update(Step step) {
        std::erase_if(this->all_, [&](T* object) {
            const bool stays = step(*object);
            if (!stays)
                this->destroy(object);
            return !stays;
        });
    }
};

template <class T>
struct StandardPool {
    explicit StandardPool(std::size_t size)
        : resource({.max_blocks_per_chunk = size, .largest_required_pool_block = sizeof(T)}) {}
    void* allocate() { return resource.allocate(sizeof(T), alignof(T)); }
    void deallocate(T* object) { resource.deallocate(object, sizeof(T), alignof(T)); }

    std::pmr::unsynchronized_pool_resource resource;
};

// Not a pool, but the floor for one: it has no references that outlive a removal.
template <class T, Loop Kind>
struct Vector {
    explicit Vector(std::size_t size) { all.reserve(size); }
    void add(const T& object) { all.push_back(object); }

    template <class Step>
    void update(Step step) {
        T* const data = all.data();
        const auto remove = [&](std::size_t i) {
            data[i] = all.back();
            all.pop_back();
        };
        sweep<Kind>(
            0, all.size(), [&](std::size_t i) { return step(data[i]); }, remove);
    }

    std::vector<T> all;
};

template <class T, Reset Resetting>
struct OurPool {
    using Ref = Handle<T>;

    explicit OurPool(std::size_t size) : pool(T{}, PoolOptions::fixed(size)) {}
    Ref create() { return pool.pop(); }
    void destroy(Ref handle) { pool.push(handle); }
    T& at(Ref handle) { return pool[handle]; }
    void add(const T& object) { pool[pool.pop()] = object; }

    template <class Step>
    void update(Step step) {
        pool.for_each([&](Ref handle, T& object) {
            if (!step(object)) [[unlikely]]
                pool.push(handle);
        });
    }

    Pool<T, Resetting> pool;
};

template <class T, bool WithHandles>
struct OurDensePool {
    using Ref = Handle<T>;

    explicit OurDensePool(std::size_t size) : pool(PoolOptions::fixed(size)) {}
    Ref create() { return pool.acquire(); }
    void destroy(Ref handle) { pool.release(handle); }
    T& at(Ref handle) { return pool[handle]; }

    void add(const T& object) {
        if constexpr (WithHandles)
            pool.acquire(object);
        else
            pool.emplace(object);
    }

    template <class Step>
    void update(Step step) {
        pool.update(step);
    }

    DensePool<T> pool;
};

} // namespace spawnwell::bench
