// SPAWNWELL_SOAK=N plays one Nth of each, for builds that are slow.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

int part_of(int whole) {
    const char* divisor = std::getenv("SPAWNWELL_SOAK");
    return whole / (divisor != nullptr ? std::max(std::atoi(divisor), 1) : 1);
}

// Made = free + in use, where what is in use is counted three ways: by the pools, their slots and the scheduler.
bool books_agree(const Scheduler& scheduler) {
    const SlotTable& table = scheduler.table();
    std::size_t free = 0;
    std::size_t active = 0;
    for (std::size_t i = 0; i < table.prefab_count(); ++i) {
        free += table.counts(PrefabId(i)).inactive;
        active += table.counts(PrefabId(i)).active;
    }
    std::size_t slots = 0;
    table.for_each_slot([&slots](PrefabId, SlotHandle handle) { slots += handle ? 1U : 0U; });
    std::size_t monsters = 0;
    scheduler.for_each_monster([&monsters](const MonsterInfo&) { ++monsters; });
    return table.object_count() == free + monsters && active == monsters && slots == monsters;
}

// The memory after the first of so many steps, and the most after any.
template <class Step>
void check_flat(const sim::Simulation& simulation, int steps, Step step) {
    constexpr int warm_steps = 10;
    std::size_t warm = 0;
    std::size_t most = 0;
    int disagreements = 0;
    for (int number = 1; number <= steps; ++number) {
        step(number);
        disagreements += books_agree(simulation.scheduler()) ? 0 : 1;
        (number <= warm_steps ? warm : most) = std::max(number <= warm_steps ? warm : most, allocations().bytes);
    }
    CHECK(disagreements == 0);
    CHECK(most == warm);
}

} // namespace

TEST_CASE("24 hours of the battle") {
    Chapter chapter = *load_chapter(root / "data/chapters/chapter1.json");
    chapter.waves.at(0).repeat.reset();
    chapter.pool_size = 200;
    chapter.pools.clear();
    sim::Simulation simulation(chapter);
    const int minutes = part_of(24 * 60);
    check_flat(simulation, minutes, [&](int minute) { simulation.run_until(minute * 1min); });
    CHECK(simulation.scheduler().tally().spawned > minutes * 150L);
}

TEST_CASE("24 hours of an endless chapter, with bodies, children and recycling") {
    sim::Simulation simulation(chapter_of(
        "'prefabs': {'A': {'lifetime': [1, 9], 'linger': 2, 'onDeath': {'B': 2}}, 'B': {'lifetime': 1000000}},"
        "'pools': {'A': 60, 'B': {'size': 30, 'whenEmpty': 'recycle'}}, 'waves': [{'repeat': 'forever', 'duration': 2,"
        "'spawners': [{'prefab': 'A', 'count': 3}, {'prefab': 'A', 'keep': 4, 'respawn': [0, 4]}]}]"));
    const int minutes = part_of(24 * 60);
    check_flat(simulation, minutes, [&](int minute) { simulation.run_until(minute * 1min); });
    CHECK(simulation.scheduler().tally().spawned > minutes * 350L);
}

TEST_CASE("10,000 chapter changes and reloads") {
    const std::array chapters{*load_chapter(root / "data/chapters/chapter1.json"),
                              *load_chapter(root / "data/examples/dungeon.json"),
                              *load_chapter(root / "data/examples/small-pool.json")};
    sim::Simulation simulation(chapters[0]);
    check_flat(simulation, part_of(10'000), [&](int number) {
        const Chapter& chapter = chapters[static_cast<std::size_t>(number) % chapters.size()];
        simulation.change_chapter(chapter);
        simulation.run_until(500ms);
        simulation.reload(chapter);
        simulation.run_until(1s);
    });
}

} // namespace spawnwell::test
