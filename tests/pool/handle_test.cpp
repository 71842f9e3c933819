// What holds for the handles of every kind of pool.

#include "support/allocations.hpp"
#include "support/catch.hpp"

#include "spawnwell/pool.hpp"

namespace spawnwell::test {

namespace {

struct Mote : Poolable {
    Mote() = default;
    explicit Mote(int own) noexcept : number(own) {}
    int number = 0;
};

// Each has a pool, and takes and gives back in its way.
struct OfPool {
    Pool<Mote> pool{Mote{}, {.size = 1}};
    Handle<Mote> take() { return pool.pop(); }
    bool give_back(Handle<Mote> handle) { return pool.push(handle); }
};
struct OfDensePool {
    DensePool<Mote> pool;
    Handle<Mote> take() { return pool.acquire(); }
    bool give_back(Handle<Mote> handle) { return pool.release(handle); }
};
struct OfStaticPool {
    StaticPool<Mote, 4, Mote> pool;
    Handle<Mote> take() { return pool.pop<Mote>(); }
    bool give_back(Handle<Mote> handle) { return pool.push(handle); }
};
struct OfManager {
    PoolManager<Mote> pool;
    PrefabId prefab = pool.create_pool("Mote", Mote{}, {.size = 1});
    Handle<Mote> take() { return pool.pop(prefab); }
    bool give_back(Handle<Mote> handle) { return pool.push(handle); }
};

} // namespace

TEMPLATE_TEST_CASE("A handle is stale to every other pool, also one that takes its pool's place", "", OfPool,
                   OfDensePool, OfStaticPool, OfManager) {
    std::vector<Handle<Mote>> earlier;
    std::size_t accepted = 0;
    for (int level = 0; level < 50; ++level) {
        TestType own;
        std::vector<Handle<Mote>> given;
        for (int round = 0; round < 3; ++round) {
            const std::array handles{own.take(), own.take()};
            for (const Handle<Mote> foreign : earlier)
                accepted += own.pool.contains(foreign) || own.give_back(foreign) ? 1U : 0U;
            REQUIRE((own.give_back(handles[0]) && own.give_back(handles[1])));
            given.insert(given.end(), handles.begin(), handles.end());
        }
        earlier.insert(earlier.end(), given.begin(), given.end());
    }
    CHECK(accepted == 0);
    static_assert(sizeof(Handle<Mote>) == 8);
}

TEMPLATE_TEST_CASE("Pools with one seed give the same handles", "", OfPool, OfDensePool, OfStaticPool, OfManager) {
    std::array<TestType, 3> own;
    CHECK((own[0].pool.seed_handles(5) && own[1].pool.seed_handles(5) && own[2].pool.seed_handles(6)));
    for (int i = 0; i < 3; ++i) {
        const Handle<Mote> handle = own[0].take();
        CHECK((handle == own[1].take() && handle != own[2].take() && own[0].pool.contains(handle)));
    }
    CHECK_FALSE(own[0].pool.seed_handles(5));
}

TEST_CASE("A pool that recycles gives the object that has been in use the longest") {
    const PoolOptions options{.size = 3, .when_empty = WhenEmpty::recycle};
    const auto check = [](auto& pool, auto pop) {
        const std::array handles{pop(), pop(), pop()};
        pool[handles[1]].number = 7;
        pool.push(handles[0]);
        const auto newest = pop();
        const auto recycled = pop();
        CHECK((!pool.contains(handles[1]) && pool.contains(handles[2]) && pool.contains(newest)));
        CHECK((recycled.index() == handles[1].index() && pool[recycled].number == 0));
    };
    Pool<Mote> pool(Mote{}, options);
    check(pool, [&] { return pool.pop(); });
    PoolManager<Mote> manager;
    manager.create_pool("Decal", Mote{}, options);
    check(manager, [&] { return manager.pop("Decal"); });
}

TEST_CASE("A copy of a DensePool rolls it back with its handles") {
    DensePool<Mote> pool({.size = 4});
    const std::array handles{pool.acquire(1), pool.acquire(2), pool.acquire(3)};
    pool.release(handles[0]);
    DensePool<Mote> saved = pool;
    const auto go_on = [&] {
        pool.release(handles[1]);
        pool[handles[2]].number = 0;
        return std::array{pool.acquire(4), pool.acquire(5), pool.acquire(6)};
    };
    const auto first = go_on();
    CHECK(allocations_in([&] { pool = saved; }) == 0);
    CHECK(
        (pool.size() == 2 && pool[handles[1]].number == 2 && pool[handles[2]].number == 3 && !pool.contains(first[0])));
    CHECK(go_on() == first);

    // From within an update, with one object released and one that waits for room.
    Handle<Mote> added;
    pool.update([&](Mote& /*mote*/) {
        if (added)
            return;
        pool.release(first[0]);
        added = pool.acquire(9);
        saved = pool;
    });
    CHECK((saved.size() == 4 && saved[added].number == 9 && !saved.contains(first[0]) && saved[first[2]].number == 6));
}

} // namespace spawnwell::test
