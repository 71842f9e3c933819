// Each test is run once for every point at which it can fail, by an allocation or by a throw from the game's code.

#include "pool/types.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include "spawnwell/spawnwell.hpp"

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

enum class Cause : std::uint8_t { memory, game };

class Trial {
public:
    Trial(Cause cause, int point) : cause_(cause), point_(point) {}

    // Runs `work` with one failure in it.
    template <class Work>
    void risk(Work work) {
        cause_ == Cause::memory ? fail_allocation_after(point_) : Counted::throws_after = point_;
        try {
            work();
        } catch (const std::bad_alloc&) {
            ++caught;
        } catch (const std::runtime_error&) {
            ++caught;
        }
        was_reached = std::max<long>(fail_allocation_after(-1), std::exchange(Counted::throws_after, -1)) < 0;
    }

    bool was_reached = true;
    int caught = 0;

private:
    Cause cause_;
    int point_;
};

// `test` gives whether all is well afterwards. It makes no assertions, since those allocate.
template <class Test>
void at_every_point(Cause cause, Test test) {
    Trial sound(cause, -1);
    REQUIRE(test(sound));
    int failures = 0;
    for (int point = 0;; ++point) {
        Trial trial(cause, point);
        const std::pair before(allocations().bytes, Counted::alive);
        const bool is_well = test(trial);
        const std::pair after(allocations().bytes, Counted::alive);
        INFO("point " << point << (cause == Cause::memory ? " of memory" : " of the game's code"));
        REQUIRE(is_well);
        REQUIRE(after == before);
        failures += trial.caught;
        if (!trial.was_reached)
            break;
    }
    CHECK(failures > 3);
}

Hooks<Monster> risky_hooks() {
    const auto tick = [](Monster&) { Counted::tick(); };
    return {.on_create = tick, .on_get = tick, .on_release = tick, .on_grow = [](PrefabId, const PoolCounts&) {
                Counted::tick();
            }};
}

// It gives out fresh objects, takes all back, and its counts add up. `name` is nothing for a Pool.
template <class Pools, class... Name>
bool is_usable(Pools& pools, Name... name) {
    bool is_well = true;
    for (int i = 0; i < 50; ++i) {
        const Monster* monster = pools.get(pools.pop(name...));
        is_well = is_well && monster != nullptr && monster->buffs.empty() && monster->is_active();
    }
    pools.for_each([&](Handle<Monster> handle, Monster&) { is_well = pools.push(handle) && is_well; });
    const PoolCounts counts = pools.counts(name...);
    return is_well && counts.active == 0 && counts.all == counts.inactive && pools.outstanding().empty();
}

template <class Pools, class... Name>
void exercise(Pools& pools, Name... name) {
    while (!pools.warm(2)) {
    }
    std::array<Handle<Monster>, 40> handles;
    for (Handle<Monster>& handle : handles)
        pools[handle = pools.pop(name...)].buffs.push_back(1);
    for (const Handle<Monster> handle : handles)
        pools.push(handle);
    pools.trim();
    static_cast<void>(pools.lease(name...));
}

Chapter level(const std::string& pool_size) {
    return chapter_of("'prefabs': {'A': {'onDeath': {'B': 2}, 'linger': 1}, 'B': {}}, 'poolSize': " + pool_size +
                      ", 'spawners': [{'prefab': 'A', 'keep': 3}], 'waves': [{'repeat': 2, 'spawners': [{'squad': "
                      "['A', 'B'], 'count': 12, 'batch': 6, 'every': 1}]}]");
}

void play(Director<Monster>& director, PoolManager<Monster>& pools, int frames) {
    for (int frame = 0; frame < frames && !director.finished(); ++frame) {
        for (const Event& event : director.advance(500ms))
            static_cast<void>(event);
        if (frame % 3 == 2)
            pools.for_each([&](Handle<Monster> monster, Monster&) { director.report_death(monster); });
    }
}

} // namespace

TEST_CASE("Loading survives any failed allocation") {
    const std::string broken =
        json_of("'prefabs': {'A': {'extends': 'B', 'stat': 1}}, 'spawners': [{'prefab': 'C', 'count': '5s'}]");
    const std::filesystem::path file = root / "data/chapters/chapter1.json";
    at_every_point(Cause::memory, [&](Trial& trial) {
        bool is_right = true;
        trial.risk([&] {
            is_right = load_chapter(file).diagnostics.empty();
            is_right = parse_chapter(broken).diagnostics.size() == 4 && is_right;
        });
        return is_right;
    });
}

TEST_CASE("A Pool survives any failure in making, warming, growing and resetting") {
    at_every_point(GENERATE(Cause::memory, Cause::game), [](Trial& trial) {
        std::optional<Pool<Monster>> pool;
        trial.risk([&] {
            pool.emplace(Monster(), PoolOptions{.size = 5, .warm_up = WarmUp::later}, risky_hooks());
            exercise(*pool);
            pool->set_original(Monster(7));
        });
        return !pool || is_usable(*pool);
    });
}

TEST_CASE("A PoolManager survives any failure") {
    at_every_point(GENERATE(Cause::memory, Cause::game), [](Trial& trial) {
        std::optional<PoolManager<Monster>> pools;
        trial.risk([&] {
            pools.emplace(risky_hooks());
            pools->create_pool("Archer", Archer(), {.size = 3});
            pools->register_prefab("Loose", Monster(), {.poolable = false});
            pools->push(pools->pop("Loose"));
            pools->adopt("Adopted", Monster(3));
            exercise(*pools, pools->find("Archer"));
            pools->create_pool("Archer", Monster(), {.size = 9, .warm_up = WarmUp::later});
            pools->warm(9);
        });
        return !pools || is_usable(*pools, pools->create_pool("Archer", Archer(), {.size = 2}));
    });
}

TEST_CASE("A DensePool and an ObjectManager survive any failure") {
    at_every_point(GENERATE(Cause::memory, Cause::game), [](Trial& trial) {
        DensePool<std::vector<Counted>> dense({.size = 2});
        PoolManager<Monster> pools(risky_hooks());
        const PrefabId wolf = pools.create_pool("Wolf", Monster(), {.size = 2});
        ObjectManager<Monster> objects(pools, 2, 3);
        std::size_t acquired = 0;
        trial.risk([&] {
            for (std::size_t i = 0; i < 20; ++i) {
                dense.acquire(std::vector<Counted>(2));
                ++acquired;
                objects.spawn(wolf, i % 2, i % 3);
            }
            objects.update([&](Handle<Monster> handle, Monster&) { objects.kill(handle); });
        });
        dense.update([&](const std::vector<Counted>& one) { return (acquired -= one.size() / 2), false; });
        objects.clear_level(0);
        objects.clear_level(1);
        return acquired == 0 && pools.counts(wolf).active == 0 && is_usable(pools, wolf);
    });
}

TEST_CASE("After any failure in a Director its pools are usable, and a chapter can be started again") {
    const Chapter small = level("1");
    const Chapter large = level("30");
    const Cause cause = GENERATE(Cause::memory, Cause::game);
    at_every_point(cause, [&](Trial& trial) {
        PoolManager<Monster> pools(risky_hooks());
        std::optional<Director<Monster>> director;
        trial.risk([&] {
            director.emplace(small, pools);
            play(*director, pools, 5);
            std::vector<std::byte> bytes;
            director->save(bytes);
            play(*director, pools, 2);
            static_cast<void>(director->restore(bytes));
            director->reload(large);
            play(*director, pools, 3);
            director->change_chapter(small);
            play(*director, pools, 3);
            director.reset();
        });
        if (director && cause == Cause::game) {
            director->change_chapter(small);
        } else {
            director.reset();
            pools.for_each([&](Handle<Monster> monster, Monster&) { pools.push(monster); });
            director.emplace(small, pools);
        }
        play(*director, pools, 100);
        std::size_t unknown = pools.outstanding().size();
        director->for_each_monster([&](const MonsterInfo&) { --unknown; });
        return unknown == 0 && director->finished() && director->tally().spawned > 48 &&
               is_usable(pools, pools.find("A"));
    });
}

TEST_CASE("If the game's code throws within advance, the chapter goes on and loses no spawn") {
    Chapter chapter = level("1");
    chapter.spawners.clear();
    at_every_point(Cause::game, [&](Trial& trial) {
        PoolManager<Monster> pools(risky_hooks());
        Director<Monster> director(chapter, pools);
        trial.risk([&] { play(director, pools, 100); });
        play(director, pools, 100);
        return director.finished() && director.tally().spawned == 96 && pools.outstanding().empty();
    });
}

} // namespace spawnwell::test
