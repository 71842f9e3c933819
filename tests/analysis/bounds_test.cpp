#include "support/generated.hpp"

#include "spawnwell/chapter/detail/values/prefab_index.hpp"
#include "spawnwell/detail/random.hpp"
#include "tools/analysis/bounds.hpp"
#include "tools/analysis/trace.hpp"

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;
using detail::Random;

std::int64_t bound_of(const std::string& keys, std::size_t prefab = 0) {
    return analysis::pool_bounds(chapter_of(keys)).at(prefab).value_or(-1);
}

// Hoards what it can. It kills each prefab and each spawner's monsters at a rate of its own, which is often none.
class Hoarder {
public:
    Hoarder(const Chapter& chapter, std::uint64_t seed) : director_(chapter, table_, {.seed = seed}), random_(seed) {
        for (std::uint64_t& wait : waits_)
            wait = std::array<std::uint64_t, 5>{0, 0, 1, 1, 6}[random_.below(5)];
    }

    const SlotTable& play() {
        const bool spares_by_spawner = random_.below(2) == 0;
        for (int frame = 0; frame < 250 && !director_.finished(); ++frame) {
            if (random_.below(4) == 0)
                director_.raise("go");
            if (frame == 0 || random_.below(10) == 0)
                director_.set_variable("v", static_cast<std::int64_t>(random_.below(3)));
            for (const Event& event : director_.advance(Time(random_.below(3) * 200'000 + 1))) {
                if (const Spawn* spawn = event.spawn())
                    living_.push_back(*spawn);
            }
            // Now and then it kills all that the wave waits for, and so goes on with its hoard.
            const bool moves_on = random_.below(25) == 0;
            std::erase_if(living_, [&](const Spawn& one) {
                const std::uint64_t wait =
                    waits_[(spares_by_spawner ? one.spawner.index() : one.prefab.index()) % waits_.size()];
                const bool dies =
                    (wait > 0 && random_.below(wait) == 0) ||
                    (moves_on && one.wave == director_.wave_number() && director_.spawner(one.spawner)->is_awaited());
                return dies ? director_.report_death(one.monster) || true : !director_.is_alive(one.monster);
            });
        }
        return table_;
    }

private:
    SlotTable table_;
    Scheduler director_;
    Random random_;
    std::array<std::uint64_t, 12> waits_{};
    std::vector<Spawn> living_;
};

// The most of the prefab `wanted` that can be alive together among one monster and its descendants.
std::int64_t line_of(const Chapter& chapter, const std::string& name, const std::string& wanted) {
    std::int64_t most = name == wanted ? 1 : 0;
    for (const Prefab& prefab : chapter.prefabs) {
        for (const Prefab::Child& child : prefab.name == name ? prefab.on_death : std::vector<Prefab::Child>())
            most += child.count.value * line_of(chapter, child.prefab.name, wanted);
    }
    return most;
}

// What every spawner can hold, in every turn, added up. For chapters of constant numbers.
std::optional<std::int64_t> plain_sum(const Chapter& chapter, const Prefab& wanted) {
    std::optional<std::int64_t> sum = 0;
    const detail::PrefabIndex prefab_index(chapter);
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* wave) {
        std::int64_t each = 0;
        prefab_index.for_each_choice(spawner, [&](const detail::PickChoice& choice) {
            for (const auto& [prefab, count] : choice.kind->members)
                each += count * line_of(chapter, chapter.prefabs[prefab].name, wanted.name);
        });
        double picks = spawner.count ? spawner.count->number : 1e9;
        if (!wanted.linger)
            picks = std::min({picks, spawner.keep ? spawner.keep->number : 1e9,
                              spawner.max_alive ? static_cast<double>(spawner.max_alive->value) : 1e9});
        if (each > 0 && picks == 1e9)
            sum.reset();
        if (sum)
            *sum += each * static_cast<std::int64_t>(picks) * (wave != nullptr ? wave->repeat->value : 1);
    });
    return sum;
}

} // namespace

TEST_CASE("No player makes a pool need more than its bound") {
    std::int64_t proved = 0;
    std::int64_t reached = 0;
    for_sound_chapters(Flavour::varied, [&](const std::string&, const Chapter& chapter, std::uint64_t seed) {
        const auto bounds = analysis::pool_bounds(chapter);
        Chapter free = chapter;
        free.pools.clear();
        std::vector<std::int64_t> peaks(bounds.size());
        for (std::uint64_t player = 0; player < 12; ++player) {
            Hoarder hoarder(player % 4 == 0 ? chapter : free, seed * 100 + player);
            const SlotTable& table = hoarder.play();
            for (std::size_t i = 0; i < peaks.size(); ++i) {
                const std::size_t peak = table.counts(table.find(chapter.prefabs[i].name)).peak;
                peaks[i] = std::max(peaks[i], static_cast<std::int64_t>(peak));
            }
        }
        for (std::size_t i = 0; i < peaks.size(); ++i) {
            INFO("P" << i);
            REQUIRE(peaks[i] <= bounds[i].value_or(INT64_MAX));
            proved += bounds[i] > 0 ? 1 : 0;
            reached += bounds[i] > 0 && bounds[i] == peaks[i] ? 1 : 0;
        }
    });
    // The search is sharp enough to mean something.
    CHECK(reached * 4 > proved);
}

TEST_CASE("A bound is never above the plain sum over the spawners") {
    for_sound_chapters(Flavour::plain, [](const std::string&, const Chapter& chapter, std::uint64_t) {
        const auto bounds = analysis::pool_bounds(chapter);
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            INFO("P" << i);
            REQUIRE(bounds[i].value_or(INT64_MAX) <= plain_sum(chapter, chapter.prefabs[i]).value_or(INT64_MAX));
        }
    });
}

TEST_CASE("A lone spawner's bound is what a player who never kills makes it need") {
    const std::string spawner =
        GENERATE(as<std::string>{}, "'count': 7", "'count': 9, 'maxAlive': 4", "'keep': 5", "'keep': 5, 'count': 3",
                 "'count': 40, 'every': 1", "'count': 'endless', 'every': 3, 'batch': 2", "'count': 30, 'over': 29",
                 "'count': 5, 'delay': 8, 'every': 1", "'keep': {'start': 1, 'add': 2, 'perSeconds': 3}",
                 "'budget': 11", "'count': 9, 'batch': 3, 'maxAlive': 7", "'keep': 4, 'respawn': 10",
                 "'count': 'endless', 'every': 1, 'batch': 2, 'maxAlive': 5");
    const std::string cap = GENERATE(as<std::string>{}, "", "'maxAlive': 6, ");
    const std::string keys =
        cap + "'duration': 10, 'prefabs': {'A': {}}, 'spawners': [{'prefab': 'A', " + spawner + "}]";
    INFO(keys);
    // With batches under a cap, killing one can let a whole batch in.
    std::size_t most = 0;
    for (std::size_t kills = 0; kills < 3; ++kills) {
        Stage stage(keys);
        stage.run(5.5);
        stage.kill(kills);
        stage.run(20);
        most = std::max(most, stage.pool("A").peak);
    }
    CHECK(bound_of(keys) == static_cast<std::int64_t>(most));
}

TEST_CASE("Bounds know what can overlap") {
    const std::string prefabs = "'prefabs': {'A': {}, 'B': {'onDeath': {'A': 3}}}, ";
    const auto waves = [&](const std::string& keys) {
        return bound_of(prefabs + "'waves': [{'repeat': 4, " + keys + "'spawners': [{'prefab': 'A', 'count': 5}]}]");
    };
    CHECK(waves("") == 5);
    CHECK(waves("'duration': 3, ") == 20);
    CHECK(waves("'endWhen': 'spawned', 'delay': 1, ") == 20);
    CHECK(waves("'duration': 3, 'clear': true, ") == 5);

    const std::string first =
        prefabs + "'spawners': [{'name': 'x', 'prefab': 'A', 'count': 5}, {'prefab': 'A', 'count': 8";
    CHECK(bound_of(first + "}]") == 13);
    CHECK(bound_of(first + ", 'afterDead': 'x'}]") == 8);
    CHECK(bound_of(first + "}], 'maxAlive': 6") == 6);
    CHECK(bound_of(first + ", 'ignoreCap': true}], 'maxAlive': 2") == 10);
    CHECK(bound_of(prefabs + "'maxAlive': 2, 'spawners': [{'prefab': 'B', 'count': 4}]") == 12);
    CHECK(bound_of(prefabs + "'spawners': [{'prefab': 'A', 'count': 'endless', 'every': 1}]") == -1);
}

} // namespace spawnwell::test
