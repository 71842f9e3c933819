#include "pool/types.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace spawnwell::test {

TEST_CASE("A manager has a named pool for each prefab, which grows by one") {
    std::vector<PrefabId> grew;
    PoolManager<Monster> pools({.on_grow = [&](PrefabId prefab, const PoolCounts&) { grew.push_back(prefab); }});
    const PrefabId a = pools.create_pool("MonsterA", Monster(1), {.size = 1});
    pools.create_pool("MonsterB", Monster(2), PoolOptions::fixed(1));
    CHECK(pools.table().pool_name(a) == "MonsterA_Pool");
    CHECK(SlotTable::root_name == "@Pool_Root");
    const auto first = pools.pop(a);
    const auto other = pools.pop("MonsterB");
    CHECK(first.index() != other.index());
    CHECK(pools[other].hp == 2);
    CHECK_FALSE(pools.pop("MonsterB"));
    CHECK(pools[pools.pop(a)].hp == 1);
    CHECK(pools.counts(a) == PoolCounts{.all = 2, .active = 2, .peak = 2, .grown = 1});
    CHECK(grew == std::vector{a});

    const Monster* address = pools.get(first);
    CHECK(pools.push(first));
    CHECK_FALSE(pools.push(first));
    CHECK(pools.get(pools.pop(a)) == address);
    CHECK(pools.outstanding().size() == 3);
}

TEST_CASE("A registered prefab gets its pool at the first pop, and an unknown one gives null") {
    PoolManager<Monster> pools;
    const PrefabId id = pools.register_prefab("A", Monster(7), {.size = 5});
    CHECK_FALSE(pools.table().has_pool(id));
    CHECK(pools.get_original("A")->hp == 7);
    CHECK(pools.pop("A"));
    CHECK(pools.counts(id) == PoolCounts{.all = 5, .active = 1, .inactive = 4, .peak = 1});
    CHECK_FALSE(pools.pop("B"));
    CHECK_FALSE(pools.pop(PrefabId(9)));
    CHECK(pools.get_original("B") == nullptr);
}

TEST_CASE("Derived types are pooled and reset whole") {
    PoolManager<Monster> pools;
    pools.create_pool("Archer", Archer{}, {.size = 2});
    for (int i = 0; i < 20; ++i) {
        auto lease = pools.lease("Archer");
        auto& archer = dynamic_cast<Archer&>(*lease);
        CHECK(is_aligned(&archer, 128));
        CHECK(std::exchange(archer.arrows, 0) == 12);
        if (i % 2 == 0)
            lease.detach();
    }
}

TEST_CASE("A prefab can change its type while old objects are out") {
    const int alive = Counted::alive;
    {
        PoolManager<Monster> pools;
        pools.create_pool("A", Monster{}, {.size = 2});
        const auto old = pools.pop("A");
        pools.create_pool("A", Archer{}, {.size = 2});
        CHECK(pools[old].kind() == "monster");
        pools.push(old);
        for (int i = 0; i < 3; ++i)
            CHECK(pools[pools.pop("A")].kind() == "archer");
    }
    CHECK(Counted::alive == alive);
}

TEST_CASE("An object whose return changes its own pool is kept or destroyed as that pool now says") {
    struct Meddler : Monster { // NOLINT(bugprone-exception-escape): as for Monster
        std::function<void()> last_act;
        void init_before_inactive() override { last_act(); }
    };
    PoolManager<Monster> pools;
    const PrefabId id = pools.create_pool("A", Meddler{}, {.size = 1});
    const auto count_after = [&](std::function<void()> act) {
        const auto handle = pools.pop(id);
        dynamic_cast<Meddler&>(pools[handle]).last_act = std::move(act);
        pools.push(handle);
        return pools.counts(id).all;
    };
    const auto add_prefabs = [&] {
        for (int i = 0; i < 100; ++i)
            pools.create_pool(std::to_string(i), Monster{});
    };
    CHECK(count_after(add_prefabs) == 1);
    CHECK(count_after([&] { pools.table().create_pool(id, {.size = 0}); }) == 0);
    CHECK(count_after([&] { pools.set_original("A", Archer{}); }) == 0);
    CHECK(pools[pools.pop(id)].kind() == "archer");
}

TEST_CASE("An init_before_inactive is called, whether it is private, inherited or in a final type") {
    static int calls = 0;
    struct Base : Poolable {};
    class Hidden : public Base {
        void init_before_inactive() override { ++calls; }
    };
    struct Heir final : Hidden {};
    struct Open final : Base {
        void init_before_inactive() override { ++calls; }
    };
    PoolManager<Base> pools;
    for (const PrefabId id : {pools.create_pool("Base", Base{}), pools.create_pool("Hidden", Hidden{}),
                              pools.create_pool("Heir", Heir{}), pools.create_pool("Open", Open{})})
        pools.push(pools.pop(id));
    Pool<Heir> pool(Heir{});
    pool.push(pool.pop());
    CHECK(std::exchange(calls, 0) == 4);
}

TEST_CASE("A slot that was taken before its prefab had an original has no object, and is never handed out") {
    PoolManager<Monster> pools;
    const PrefabId id = pools.table().add_prefab("A");
    const SlotHandle bare = pools.table().acquire(id);
    pools.create_pool("A", Monster(3), {.size = 2});
    CHECK(pools.get(bare) == nullptr);
    CHECK(pools.outstanding().empty());
    CHECK(pools.push(bare));
    CHECK(pools[pools.pop(id)].hp == 3);
    CHECK(pools[pools.pop(id)].hp == 3);
}

TEST_CASE("An object made elsewhere moves in under a tag") {
    PoolManager<Monster> pools;
    CHECK(pools.adopt("Stray", Monster(42)));
    CHECK(pools.table().has_pool(pools.find("Stray")));
    CHECK(pools.adopt("Stray", Monster(5)));
    CHECK(pools.counts("Stray").inactive == 2);
    CHECK(pools[pools.pop("Stray")].hp == 42);
    CHECK_FALSE(pools.adopt("Stray", Archer{}));
    pools.create_pool("Full", Monster{}, PoolOptions::fixed(1));
    CHECK_FALSE(pools.adopt("Full", Monster{}));
}

TEST_CASE("A prefab that is not poolable is made and destroyed each time") {
    PoolManager<Monster> pools;
    const PrefabId id = pools.create_pool("Once", Monster{}, {.poolable = false});
    const int alive = Counted::alive;
    const auto handle = pools.pop(id);
    CHECK(Counted::alive == alive + 1);
    CHECK(pools.push(handle));
    CHECK(Counted::alive == alive);
    CHECK_FALSE(pools.table().has_pool(id));
    CHECK(pools.counts(id).grown == 0);
}

TEST_CASE("Clearing destroys every object, and old handles stay stale") {
    PoolManager<Monster> pools;
    const PrefabId id = pools.create_pool("A", Monster{}, {.size = 1});
    const int alive = Counted::alive;
    const auto old = pools.pop(id);
    pools.clear();
    CHECK(Counted::alive == alive - 1);
    CHECK_FALSE(pools.table().has_pool(id));
    const auto fresh = pools.pop("A");
    CHECK(fresh.index() == old.index());
    CHECK(pools.get(old) == nullptr);
    CHECK(pools.find("A") == id);
}

TEST_CASE("A shrunk pool destroys its surplus as it returns") {
    PoolManager<Monster> pools;
    pools.create_pool("A", Monster(1), {.size = 5});
    const std::vector out{pools.pop("A"), pools.pop("A"), pools.pop("A")};
    pools.create_pool("A", Monster(2), PoolOptions::fixed(1));
    CHECK(pools.counts("A").all == 3);
    CHECK_FALSE(pools.pop("A"));
    for (const auto handle : out)
        pools.push(handle);
    CHECK(pools.counts("A").all == 1);
    CHECK(pools[pools.pop("A")].hp == 2);
}

TEST_CASE("A manager pops by name without allocating, and grows with at most two allocations") {
    struct Plain : Poolable {};
    PoolManager<Plain> pools;
    const char* name = "a name that is too long for a small string";
    pools.create_pool(name, Plain{}, {.size = 1});
    CHECK(allocations_in([&] { pools.push(pools.pop(name)); }) == 0);
    std::size_t most = 0;
    for (int i = 0; i < 5000; ++i)
        most = std::max(most, allocations_in([&] { (void)pools.pop(name); }));
    CHECK(most <= 2);
}

TEST_CASE("A manager warms across its pools, and trims after a peak") {
    PoolManager<Monster> pools;
    pools.create_pool("A", Monster{}, {.size = 3, .warm_up = WarmUp::later});
    pools.create_pool("B", Archer{}, {.size = 3, .warm_up = WarmUp::later});
    CHECK_FALSE(pools.warm(4));
    CHECK(pools.counts("B").all == 1);
    CHECK(pools.warm(2));
    for (int i = 0; i < 1000; ++i)
        (void)pools.pop("B");
    const std::size_t at_peak = allocations().bytes;
    pools.for_each([&](Handle<Monster> handle, Monster&) { pools.push(handle); });
    pools.trim();
    CHECK(pools.counts("B") == PoolCounts{.all = 3, .inactive = 3, .peak = 1000, .grown = 997});
    CHECK(at_peak - allocations().bytes > 500 * sizeof(Archer) + sizeof(int) * 997 * 64);
}

TEST_CASE("A manager stays whole whichever copy or assignment throws") {
    const int alive = Counted::alive;
    for (int failing = 0; failing < 30; ++failing) {
        PoolManager<Monster> pools;
        pools.create_pool("A", Monster(1), {.size = 2});
        Counted::throws_after = failing;
        try {
            const std::vector out{pools.pop("A"), pools.pop("A"), pools.pop("A")};
            pools.push(out[0]);
            pools.create_pool("A", Monster(2), {.size = 6});
            pools.adopt("A", Monster(3));
        } catch (const std::runtime_error&) {
            CHECK(Counted::throws_after == -1);
        }
        Counted::throws_after = -1;
        CHECK(pools.counts("A").active == pools.outstanding().size());
        REQUIRE(pools.get_original("A") != nullptr);
        for (int i = 0; i < 8; ++i)
            CHECK(pools[pools.pop("A")].hp == pools.get_original("A")->hp);
    }
    CHECK(Counted::alive == alive);
}

} // namespace spawnwell::test
