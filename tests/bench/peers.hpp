#pragma once

#include "bench/subjects.hpp"

#ifdef HAS_BOOST
#include <boost/pool/object_pool.hpp>
#include <boost/pool/pool.hpp>
#endif
#ifdef HAS_FOONATHAN
#include <foonathan/memory/memory_pool.hpp>
#endif
#ifdef HAS_COLONY
#include <plf_colony.h>
#endif
#ifdef HAS_ENTT
#include <entt/entity/storage.hpp>
#endif

// The subjects from other libraries. Each gets all its memory ahead, and is used through its unchecked calls.

namespace spawnwell::bench {

#ifdef HAS_BOOST
template <class T>
struct BoostPool {
    explicit BoostPool(std::size_t size) : pool(sizeof(T), size) {}
    void* allocate() { return pool.malloc(); }
    void deallocate(T* object) { pool.free(object); }

    boost::pool<> pool;
};

template <class T>
struct BoostObjectPool {
    explicit BoostObjectPool(std::size_t size) : pool(size) {}
    void* allocate() { return pool.malloc(); }
    void deallocate(T* object) { pool.free(object); }

    boost::object_pool<T> pool;
};
#endif

#ifdef HAS_FOONATHAN
template <class T>
struct FoonathanPool {
    using Type = foonathan::memory::memory_pool<>;

    explicit FoonathanPool(std::size_t size) : pool(sizeof(T), Type::min_block_size(sizeof(T), size)) {}
    void* allocate() { return pool.allocate_node(); }
    void deallocate(T* object) { pool.deallocate_node(object); }

    Type pool;
};
#endif

#ifdef HAS_COLONY
template <class T>
struct Colony {
    using Ref = typename plf::colony<T>::iterator;

    explicit Colony(std::size_t size) { all.reserve(size); }
    Ref create() { return all.emplace(); }
    void destroy(const Ref& place) { all.erase(place); }
    static T& at(const Ref& place) { return *place; }
    void add(const T& object) { all.insert(object); }

    template <class Step>
    void update(Step step) {
        for (auto place = all.begin(); place != all.end();) {
            if (step(*place)) [[likely]]
                ++place;
            else
                place = all.erase(place);
        }
    }

    plf::colony<T> all;
};
#endif

#ifdef HAS_ENTT
// With no registry: a vector recycles the entities, and no signal or version is kept.
template <class T, Loop Kind = Loop::plain>
struct Entt {
    using Ref = entt::entity;

    explicit Entt(std::size_t size) {
        all.reserve(size);
        while (size > 0)
            spare.push_back(static_cast<Ref>(--size));
    }

    Ref take() {
        const Ref entity = spare.back();
        spare.pop_back();
        return entity;
    }

    Ref create() {
        const Ref entity = take();
        all.emplace(entity);
        return entity;
    }

    void destroy(Ref entity) {
        all.erase(entity);
        spare.push_back(entity);
    }

    T& at(Ref entity) { return all.get(entity); }
    void add(const T& object) { all.emplace(take(), object); }

    // Page by page, which is faster than its iterators.
    template <class Step>
    void update(Step step) {
        constexpr std::size_t page_size = entt::component_traits<T>::page_size;
        for (std::size_t end = all.size(); end > 0;) {
            const std::size_t first = (end - 1) / page_size * page_size;
            T* const page = all.raw()[first / page_size];
            const auto remove = [this](std::size_t i) { destroy(all.data()[i]); };
            sweep<Kind>(
                first, std::exchange(end, first), [&](std::size_t i) { return step(page[i - first]); }, remove);
        }
    }

    entt::storage<T> all;
    std::vector<Ref> spare;
};

template <class T>
struct Pinned : T {
    static constexpr bool in_place_delete = true;
};

// A default Pool's job: an object never moves, and starts as a copy of an original.
template <class T>
struct EnttInPlace : Entt<Pinned<T>> {
    using Entt<Pinned<T>>::Entt;

    entt::entity create() {
        const entt::entity entity = this->take();
        this->all.emplace(entity, original);
        return entity;
    }

    Pinned<T> original{};
};
#endif

} // namespace spawnwell::bench
