#include "pool/types.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace spawnwell::test {

namespace {
struct Bullet {
    float y = 0;
    float vy = 0;
};
} // namespace

TEST_CASE("Bullets leave the screen and the DensePool in one pass") {
    DensePool<Bullet> bullets(PoolOptions::fixed(100));
    const auto tracked = bullets.acquire(400.F, -8.F);
    bullets.emplace(400.F, -8.F);
    CHECK(bullets.active_count() == 2);
    CHECK(0 == allocations_in([&] {
              for (int i = 0; i < 60; ++i)
                  bullets.update([](Bullet& bullet) { return (bullet.y += bullet.vy) >= 0; });
          }));
    CHECK(bullets.counts() == PoolCounts{.all = 100, .inactive = 100, .peak = 2});
    CHECK(bullets.get(tracked) == nullptr);
}

TEST_CASE("During an update, handles follow their objects and those of the removed are stale") {
    // How often the step looks, which decides how many removals have gathered by then.
    const int every = GENERATE(1, 7, 250, 2000);
    DensePool<int> numbers({.size = 1000});
    std::vector<Handle<int>> handles;
    handles.reserve(1000);
    for (int i = 0; i < 1000; ++i)
        handles.push_back(numbers.acquire(i));
    std::vector<std::uint32_t> freed;
    std::vector<bool> is_gone(handles.size());
    int faults = 0;
    const auto look = [&] {
        for (std::size_t i = 0; i < handles.size(); ++i) {
            const int* number = numbers.get(handles[i]);
            faults += (number != nullptr ? *number : -1) == (is_gone[i] ? -1 : static_cast<int>(i)) ? 0 : 1;
        }
    };
    numbers.update([&](int number) {
        if (number % every == every - 1)
            look();
        if (number % 3 == 0)
            return true;
        is_gone[static_cast<std::size_t>(number)] = true;
        freed.push_back(handles[static_cast<std::size_t>(number)].index());
        return false;
    });
    look();
    CHECK(faults == 0);

    std::vector<std::uint32_t> taken(freed.size());
    std::generate(taken.rbegin(), taken.rend(), [&] { return numbers.acquire(0).index(); });
    CHECK(taken == freed);
}

TEST_CASE("What is Kept moves with its object in a DensePool") {
    struct Spark {
        explicit Spark(int number) : sprite(number) {}
        Spark(const Spark&) noexcept = default;
        Spark& operator=(const Spark&) noexcept = default;
        Kept<int> sprite;
    };
    DensePool<Spark> sparks;
    const auto first = sparks.acquire(10);
    const auto second = sparks.acquire(20);
    sparks.release(first);
    CHECK(*sparks[second].sprite == 20);
}

TEST_CASE("A DensePool stays packed, and its handles follow what moves") {
    DensePool<int> pool(PoolOptions::fixed(3));
    const std::vector handles{pool.acquire(1), pool.acquire(2), pool.acquire(3)};
    CHECK_FALSE(pool.acquire(4));
    CHECK(pool.emplace(4) == nullptr);
    CHECK(pool.release(handles[0]));
    CHECK_FALSE(pool.release(handles[0]));
    CHECK(std::vector(pool.begin(), pool.end()) == std::vector{3, 2});
    CHECK(pool[handles[2]] == 3);
}

TEST_CASE("What an update acquires waits for the next, even if the pool must grow") {
    DensePool<std::string> pool({.size = 2});
    pool.emplace("a");
    pool.emplace("b");
    std::vector<Handle<std::string>> added;
    pool.update([&](std::string& text) {
        for (int i = 0; i < 50; ++i)
            added.push_back(pool.acquire(text + " has a child with a long name"));
        text += "!";
        return text == "a!";
    });
    CHECK(pool.active_count() == 101);
    CHECK(pool.end() - pool.begin() == 101);
    CHECK(std::count(pool.begin(), pool.end(), "a!") == 1);
    CHECK(pool[added.front()] == "b has a child with a long name");
}

TEST_CASE("An object can be a copy of one in the same full pool") {
    DensePool<std::string> pool({.size = 1});
    const auto first = pool.acquire("a text that is too long for a small string");
    CHECK(pool[pool.acquire(pool[first])] == "a text that is too long for a small string");
}

TEST_CASE("A DensePool is whole after an update throws, and trims to its size") {
    DensePool<int> pool({.size = 2});
    std::vector<Handle<int>> handles(50);
    std::generate(handles.begin(), handles.end(), [&, next = 0]() mutable { return pool.acquire(next++); });
    CHECK_THROWS(pool.update([&](int&) {
        std::for_each(handles.begin() + 1, handles.end(), [&](auto handle) { pool.release(handle); });
        throw std::runtime_error("on purpose");
    }));
    CHECK(std::vector(pool.begin(), pool.end()) == std::vector{0});
    pool.trim();
    CHECK(pool.counts() == PoolCounts{.all = 2, .active = 1, .inactive = 1, .peak = 50});
    CHECK(pool[handles[0]] == 0);
}

} // namespace spawnwell::test
