#include "pool/types.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <array>
#include <memory>

namespace spawnwell::test {

TEST_CASE("A handle is null when zero, and converts only through a SlotHandle") {
    STATIC_REQUIRE(sizeof(Handle<int>) == 8);
    STATIC_REQUIRE(Handle<int>().bits() == 0);
    STATIC_REQUIRE(std::is_convertible_v<SlotHandle, Handle<int>>);
    STATIC_REQUIRE_FALSE(std::is_convertible_v<Handle<float>, Handle<int>>);
    Pool<int> pool(0);
    CHECK(pool.get({}) == nullptr);
    for (std::uint32_t generation = 0; generation < 8; ++generation)
        CHECK_FALSE(pool.push({0, generation}));
    CHECK_FALSE(pool.push({UINT32_MAX, 3}));
}

TEST_CASE("A Pool is last in, first out, and a second push changes nothing") {
    Pool<Monster> pool(Monster{}, {.size = 3});
    const auto first = pool.pop();
    const auto second = pool.pop();
    const Monster* address = pool.get(first);
    CHECK(pool.push(second));
    CHECK(pool.push(first));
    CHECK_FALSE(pool.push(first));
    const auto again = pool.pop();
    CHECK(pool.get(again) == address);
    CHECK(pool.get(first) == nullptr);
    CHECK(pool.counts() == PoolCounts{.all = 3, .active = 1, .inactive = 2, .peak = 2});
    CHECK(pool.outstanding() == std::vector{again});
}

TEST_CASE("A push runs the hook on the whole object, then resets all but what is Kept") {
    Pool<Monster> pool(Monster(50), {.size = 1});
    auto handle = pool.pop();
    CHECK(pool[handle].is_active());
    const std::size_t allocated = allocations_in([&] {
        pool[handle].hp = 3;
        pool[handle].name = "Bob";
        pool[handle].buffs.assign(8, 1);
        pool.push(handle);
        handle = pool.pop();
    });
    CHECK(allocated == 0);
    CHECK(pool[handle].hp == 50);
    CHECK(pool[handle].name == Monster{}.name);
    CHECK(pool[handle].buffs.empty());
    CHECK(*pool[handle].hp_at_each_push == std::vector{3});
}

TEST_CASE("With reset off, an object comes out as it went in") {
    Pool<int, Reset::off> pool(1, {.size = 1});
    *pool.lease() = 9;
    CHECK(*pool.lease() == 9);
}

TEST_CASE("A growing pop makes one object, moves none and allocates at most twice") {
    int growths = 0;
    Pool<Counted> pool(Counted{}, {.size = 2}, {.on_grow = [&](PrefabId, const PoolCounts&) { ++growths; }});
    const auto first = pool.pop();
    const Counted* address = pool.get(first);
    (void)pool.pop();
    std::size_t most_allocations = 0;
    const int made = Counted::made;
    for (int i = 0; i < 5000; ++i)
        most_allocations = std::max(most_allocations, allocations_in([&] { (void)pool.pop(); }));
    CHECK(Counted::made - made == 5000);
    CHECK(most_allocations == 2);
    CHECK(pool.get(first) == address);
    CHECK(pool.counts().grown == 5000);
    CHECK(growths == 5000);
}

TEST_CASE("A fixed Pool, or one at its max, gives null") {
    const PoolOptions options = GENERATE(PoolOptions::fixed(2), PoolOptions{.size = 1, .max = 2});
    Pool<int> pool(0, options);
    const auto first = pool.pop();
    CHECK(pool.pop());
    CHECK_FALSE(pool.pop());
    CHECK_FALSE(pool.lease());
    pool.push(first);
    CHECK(pool.pop());
}

TEST_CASE("A new original reaches free objects now, and active ones when they return") {
    Pool<Monster> pool(Monster(1), {.size = 2});
    const auto held = pool.pop();
    pool.set_original(Monster(2));
    CHECK(pool.get_original()->hp == 2);
    CHECK(pool[held].hp == 1);
    CHECK(pool[pool.pop()].hp == 2);
    pool.push(held);
    CHECK(pool[pool.pop()].hp == 2);
}

TEST_CASE("A factory serves a type that only claims to be copyable, and cannot move") {
    struct Awkward {
        explicit Awkward(int number) { parts.push_back(std::make_unique<int>(number)); }
        std::vector<std::unique_ptr<int>> parts;
    };
    Pool<Awkward> pool(Factory<Awkward>{[] { return Awkward(4); }, [](Awkward& used) { *used.parts[0] = 4; }});
    *pool.lease()->parts[0] = 5;
    CHECK(*pool.lease()->parts[0] == 4);
    CHECK(pool.get_original() == nullptr);
}

TEST_CASE("A Pool aligns its objects, and takes all its memory from its resource") {
    struct alignas(256) Wide {
        int number = 0;
    };
    std::vector<std::byte> buffer(200'000);
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size(), std::pmr::null_memory_resource());
    bool aligned = true;
    CHECK(0 == allocations_in([&] {
              Pool<Wide> pool(Wide{}, {.size = 3}, {}, &memory);
              for (int i = 0; i < 200; ++i)
                  aligned = aligned && is_aligned(pool.get(pool.pop()), 256);
          }));
    CHECK(aligned);
}

TEST_CASE("If a reset throws, the object is destroyed and made anew when needed") {
    Pool<Monster> pool(Monster{}, PoolOptions::fixed(1));
    const auto handle = pool.pop();
    const int alive = Counted::alive;
    Counted::throws_after = 0;
    CHECK_THROWS(pool.push(handle));
    CHECK(Counted::alive == alive - 1);
    CHECK(pool.counts().all == 0);
    Counted::throws_after = 0;
    CHECK_THROWS(pool.pop());
    CHECK(pool[pool.pop()].hp == 100);
    CHECK(pool.counts() == PoolCounts{.all = 1, .active = 1, .peak = 1});
}

TEST_CASE("A throw while a Pool is being made leaves no object behind") {
    const int alive = Counted::alive;
    Counted::throws_after = 10;
    CHECK_THROWS(Pool<Monster>(Monster{}, {.size = 20}));
    CHECK(Counted::alive == alive);
}

TEST_CASE("Hooks run in order, and may pop and push") {
    std::string log;
    Pool<int>* self = nullptr;
    Handle<int> follower;
    {
        const Hooks<int> hooks{.on_create = [&](int&) { log += "create "; },
                               .on_get = [&](int&) { log += "get "; },
                               .on_release =
                                   [&](int&) {
                                       log += "release ";
                                       self->push(follower);
                                   },
                               .on_destroy = [&](int&) { log += "destroy "; }};
        Pool<int> pool(0, {.size = 1}, hooks);
        self = &pool;
        const auto leader = pool.pop();
        follower = pool.pop();
        pool.push(leader);
        CHECK(pool.counts().inactive == 2);
    }
    CHECK(log == "create get create get release release destroy destroy ");
}

TEST_CASE("A lease returns its object once, unless it is detached") {
    Pool<int> pool(0);
    Handle<int> kept;
    {
        auto first = pool.lease();
        auto moved = std::move(first);
        moved = pool.lease();
        CHECK(pool.counts().active == 1);
        kept = pool.lease().detach();
    }
    CHECK(pool.outstanding() == std::vector{kept});
}

TEST_CASE("A Pool warms over several calls") {
    Pool<Monster> pool(Monster{}, {.size = 10, .warm_up = WarmUp::later});
    CHECK(pool.counts().all == 0);
    CHECK_FALSE(pool.warm(4));
    CHECK_FALSE(pool.warm_for(std::chrono::nanoseconds(0)));
    CHECK(pool.counts().all == 5);
    CHECK(pool.warm_for(std::chrono::hours(1)));
    CHECK(pool.counts() == PoolCounts{.all = 10, .inactive = 10});
}

TEST_CASE("Trimming gives a peak's memory back, and its handles stay stale") {
    Pool pool(std::array<char, 1000>{}, {.size = 4});
    std::vector<Handle<std::array<char, 1000>>> handles(2000);
    const std::size_t before = allocations().bytes;
    std::generate(handles.begin(), handles.end(), [&] { return pool.pop(); });
    for (const auto handle : handles)
        pool.push(handle);
    pool.trim();
    CHECK(pool.counts().all == 4);
    // What stays is the stack of free slots, at 8 bytes each.
    CHECK(allocations().bytes - before < std::size_t{2000} * 12);
    for (int i = 0; i < 2000; ++i)
        (void)pool.pop();
    CHECK(std::none_of(handles.begin(), handles.end(), [&](auto handle) { return pool.contains(handle); }));
}

TEST_CASE("A loop over a Pool may push any object, and clear the pool") {
    Pool<int> pool(0, {.size = 0});
    std::vector<Handle<int>> handles(3000);
    std::generate(handles.begin(), handles.end(), [&] { return pool.pop(); });
    int visits = 0;
    pool.for_each([&](Handle<int> handle, int&) {
        pool.push(handle);
        if (++visits == 1500)
            pool.clear();
    });
    CHECK(visits == 1500);
    CHECK(pool.counts().all == 0);
}

} // namespace spawnwell::test
