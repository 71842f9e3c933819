// What is counted, not timed: memory and allocations. And the worst single pop while a pool grows.

#include "bench/work.hpp"
#include "spawnwell/pool.hpp"

namespace spawnwell::bench {

namespace {

constexpr std::size_t objects = 100'000;

class CountingResource : public std::pmr::memory_resource {
public:
    std::size_t calls = 0;
    std::size_t bytes = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        ++calls;
        bytes += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

struct Monster : Poolable {
    Body body;
};

// `fill(memory, record)` makes a pool and hands `record` a function that pops from it.
template <class Fill>
void count(const std::string& subject, std::size_t object_size, Fill fill) {
    const auto counted = [=](benchmark::State& state) {
        const auto record = [&](const CountingResource& memory, auto pop) {
            std::chrono::duration<double, std::nano> worst{};
            std::size_t most_calls = 0;
            for (std::size_t i = 0; i < objects; ++i) {
                const std::size_t calls = memory.calls;
                const auto start = std::chrono::steady_clock::now();
                benchmark::DoNotOptimize(pop());
                worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - start);
                most_calls = std::max(most_calls, memory.calls - calls);
            }
            state.counters["worst"] = worst.count();
            state.counters["allocations"] = static_cast<double>(most_calls);
            state.counters["overhead"] = static_cast<double>(memory.bytes) / objects - static_cast<double>(object_size);
        };
        for ([[maybe_unused]] auto run : state) {
            CountingResource memory;
            fill(memory, record);
        }
    };
    benchmark::RegisterBenchmark(("fill/" + std::to_string(objects) + "/" + subject).c_str(), counted)->Iterations(1);
}

const bool registered = [] {
    for (const std::size_t size : {objects, std::size_t{0}}) {
        const std::string how = size == 0 ? " grown" : "";
        count("Pool" + how, sizeof(Body), [size](CountingResource& memory, auto record) {
            Pool<Body> pool(Body{}, {.size = size}, {}, &memory);
            record(memory, [&] { return pool.pop(); });
        });
        count("DensePool" + how, sizeof(Body), [size](CountingResource& memory, auto record) {
            DensePool<Body> pool({.size = size}, &memory);
            record(memory, [&] { return pool.acquire(); });
        });
        count("PoolManager" + how, sizeof(Monster), [size](CountingResource& memory, auto record) {
            PoolManager<Monster> pools({}, &memory);
            const PrefabId prefab = pools.create_pool("Monster", Monster{}, {.size = size});
            record(memory, [&] { return pools.pop(prefab); });
        });
    }
    return true;
}();

} // namespace

} // namespace spawnwell::bench
