// A PoolManager's churn, and `for_each` beside a vector of pointers.

#include "bench/mixed.hpp"
#include "spawnwell/pool.hpp"

namespace spawnwell::bench {

namespace {

struct MixedInManager : Family<Poolable> {
    using Ref = Handle<Base>;

    explicit MixedInManager(std::size_t size)
        : prefabs{pool.create_pool("Melee", Melee{}, {.size = size / 3 + 1}),
                  pool.create_pool("Ranged", Ranged{}, {.size = size / 3 + 1}),
                  pool.create_pool("Caster", Caster{}, {.size = size / 3 + 1})} {}
    Ref create(std::uint32_t number) { return pool.pop(prefabs[number % 3]); }
    void destroy(Ref handle) { pool.push(handle); }
    Base& at(Ref handle) { return pool[handle]; }

    PoolManager<Base> pool;
    std::array<PrefabId, 3> prefabs;
};

struct RangedInPool : Family<Poolable> {
    using Base = Ranged;

    explicit RangedInPool(std::size_t size) : pool(Ranged{}, {.size = size}) {}
    Handle<Ranged> create(std::uint32_t /*number*/) { return pool.pop(); }

    Pool<Ranged> pool;
};

enum class Through : std::uint8_t { for_each, pointers };

// The pool was full, and a random share is left. The pointers are to those same objects, in the same order.
template <class Subject, Through Way>
class Walk {
public:
    Walk(std::size_t size, unsigned percent) : subject_(size) {
        for (std::uint32_t i = 0; i < size; ++i)
            benchmark::DoNotOptimize(subject_.create(i));
        Random random(1);
        subject_.pool.for_each([&](auto handle, Object& object) {
            if (random.below(100) < percent)
                living_.push_back(&object);
            else
                subject_.pool.push(handle);
        });
    }

    std::size_t run() {
        const auto step = [](Object& object) {
            object.x += object.vx * 0.016F;
            object.y += object.vy * 0.016F;
        };
        if constexpr (Way == Through::for_each) {
            subject_.pool.for_each(step);
        } else {
            for (Object* object : living_)
                step(*object);
        }
        return living_.size();
    }

private:
    using Object = typename Subject::Base;

    Subject subject_;
    std::vector<Object*> living_;
};

template <class Subject>
void measure_walks(const std::string& name) {
    for (const std::size_t size : sizes) {
        for (const unsigned percent : {10U, 50U, 100U}) {
            const std::string work = "walk" + std::to_string(percent);
            const std::int64_t runs = runs_for(400'000'000 / percent, size);
            measure<Walk<Subject, Through::for_each>>(work, size, name, runs, percent);
            measure<Walk<Subject, Through::pointers>>(work, size, "pointers into " + name, runs, percent);
        }
    }
}

const bool registered = [] {
    measure_mixed<MixedInManager>("PoolManager");
    measure_mixed<MixedOnHeap>("new and delete");
    measure_walks<MixedInManager>("PoolManager");
    measure_walks<RangedInPool>("Pool");
    return true;
}();

} // namespace

} // namespace spawnwell::bench
