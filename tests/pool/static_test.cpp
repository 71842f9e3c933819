#include "pool/types.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace spawnwell::test {

namespace {

// No virtual destructor: the pool must know each type itself.
struct Shape {
    int sides = 0;
};
struct Small : Shape {
    explicit Small(int count) { sides = count; }
};
struct alignas(64) Large : Padding, Shape {
    Counted counted;
    std::array<char, 100> bytes{};
};

constinit StaticPool<Shape, 4, Small, Large> global_pool;

} // namespace

TEST_CASE("A StaticPool's slot is its largest and most aligned type") {
    STATIC_REQUIRE(decltype(global_pool)::slot_size == sizeof(Large));
    STATIC_REQUIRE(decltype(global_pool)::slot_alignment == 64);
}

TEST_CASE("A global StaticPool uses no heap, gives null when full, and destroys the right type") {
    const int alive = Counted::alive;
    std::array<Handle<Shape>, 5> handles;
    CHECK(0 == allocations_in([&] {
              handles = {global_pool.pop<Small>(3), global_pool.pop<Large>(), global_pool.pop<Small>(5),
                         global_pool.pop<Large>(), global_pool.pop<Small>(9)};
          }));
    CHECK_FALSE(handles[4]);
    CHECK(Counted::alive == alive + 2);
    CHECK(is_aligned(global_pool.get_as<Large>(handles[1]), 64));
    CHECK(global_pool.get(handles[1]) == static_cast<Shape*>(global_pool.get_as<Large>(handles[1])));
    CHECK(global_pool.get_as<Large>(handles[0]) == nullptr);
    int sides = 0;
    global_pool.for_each([&](Shape& shape) { sides += shape.sides; });
    CHECK(sides == 8);

    CHECK(global_pool.push(handles[1]));
    CHECK_FALSE(global_pool.push(handles[1]));
    CHECK(Counted::alive == alive + 1);
    CHECK(global_pool.lease<Small>(6)->sides == 6);
    CHECK(global_pool.outstanding().size() == 3);
    global_pool.clear();
    CHECK(Counted::alive == alive);
    CHECK(global_pool.counts() == PoolCounts{.all = 4, .inactive = 4, .peak = 4});
}

TEST_CASE("A constructor that throws costs a StaticPool no slot") {
    const auto pool = std::make_unique<StaticPool<Monster, 1, Monster, Archer>>();
    const Archer model;
    Counted::throws_after = 0;
    CHECK_THROWS(pool->pop<Archer>(model));
    CHECK((*pool)[pool->pop<Archer>(model)].kind() == "archer");
}

#ifdef __unix__
TEST_CASE("Every pool aborts on a stale [], and AddressSanitizer sees a free object touched") {
    const std::string kind = GENERATE("Pool", "DensePool", "PoolManager", "StaticPool");
    const Finished indexed = shell("ulimit -c 0; pool_misuse " + kind + " index");
    CHECK(indexed.status != 0);
    CHECK_CONTAINS(indexed.err, kind + "::operator[] was given a stale handle");
    if (detail::poison_step > 1)
        CHECK_CONTAINS(shell("pool_misuse " + kind + " touch").err, "use-after-poison");
    CHECK(shell("pool_misuse_unpoisoned " + kind + " touch").out == "unnoticed\n");
}
#endif

} // namespace spawnwell::test
