#include "bench/measure.hpp"
#include "spawnwell/spawnwell.hpp"

#include <malloc.h>

namespace spawnwell::bench {

namespace {

struct Slime : Poolable {
    std::array<float, 12> fields{};
};

std::size_t heap_in_use() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// So many camps of ten share one pool. In each frame every camp advances, and one monster in `one_in` dies.
class Camps {
public:
    Camps(std::size_t size, WhenEmpty when_empty, std::size_t one_in) : one_in_(one_in) {
        const std::size_t before = heap_in_use();
        pools_.create_pool("Slime", Slime{}, {.size = size * 10, .when_empty = when_empty});
        camps_.reserve(size);
        while (camps_.size() < size)
            camps_.emplace_back(pools_,
                                MonsterSpawnOptions{.prefabs = {{"Slime"}}, .keep = 10, .most_delay = Time(200'000)});
        owners_.resize(size * 10);
        bytes_ = heap_in_use() - before;
        for (int second = 0; second < 30; ++second)
            run();
    }

    // One item is one frame.
    std::size_t run() {
        for (std::size_t i = 0; i < owners_.size() / one_in_; ++i) {
            const auto slot = static_cast<std::uint32_t>(random_.below(owners_.size()));
            camps_[owners_[slot]].report_death(pools_.table().handle_at(slot));
        }
        for (std::size_t camp = 0; camp < camps_.size(); ++camp) {
            for (const Event& event : camps_[camp].advance(Time(16'667))) {
                if (const Spawn* spawn = event.spawn())
                    owners_[spawn->monster.index()] = camp;
            }
        }
        return 1;
    }

    [[nodiscard]] double overhead() const { return static_cast<double>(bytes_); }

private:
    PoolManager<Slime> pools_;
    std::vector<MonsterSpawn> camps_;
    // By slot.
    std::vector<std::size_t> owners_;
    std::size_t one_in_;
    std::size_t bytes_ = 0;
    Random random_{1};
};

const bool has_camps = [] {
    for (const std::size_t size : {1'000U, 10'000U}) {
        measure<Camps>("camps", size, "a pool that grows", runs_for(600'000, size), WhenEmpty::grow, 1800U);
        measure<Camps>("camps", size, "a fixed pool", runs_for(600'000, size), WhenEmpty::wait, 1800U);
        measure<Camps>("camps", size, "a death a second", runs_for(600'000, size), WhenEmpty::grow, 60U);
    }
    return true;
}();

} // namespace

} // namespace spawnwell::bench
