// Saves that carry their chapter, and restore into an edited one.

#include "support/generated.hpp"

#include "spawnwell/detail/random.hpp"
#include "spawnwell/spawn/detail/snapshot/chapter_bytes.hpp"
#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"
#include "spawnwell/spawn/director.hpp"
#include "spawnwell/spawn/event_hash.hpp"

namespace spawnwell::test {

namespace {

struct Patched : Poolable {};

std::string marsh(const std::string& name, const std::string& prefab, const std::string& hp) {
    return "'name': '" + name + "', 'prefabs': {'" + prefab + "': {'stats': {'hp': " + hp +
           "}}},"
           "'waves': [{'spawners': [{'name': 's', 'prefab': '" +
           prefab + "', 'count': 4, 'every': 1}]}]";
}

std::vector<std::byte> save_of_marsh() {
    Stage stage(marsh("Marsh", "Toad", "10"));
    stage.run(1.5);
    std::vector<std::byte> bytes;
    REQUIRE(stage.director.save_with_chapter(bytes));
    return bytes;
}

// Takes over parts of another generated chapter, and changes numbers. It may have errors.
Chapter edit_of(Chapter chapter, detail::Random& random) {
    const LoadResult donor = parse_chapter(json_of(generate_chapter(random.next(), Flavour::varied)));
    const Chapter other = donor ? *donor : chapter;
    const std::array<std::function<void()>, 8> edits{
        [&] { chapter = other; },
        [&] { chapter.prefabs = other.prefabs; },
        [&] { chapter.pools = other.pools; },
        [&] { chapter.spawners = other.spawners; },
        [&] { chapter.waves.insert(chapter.waves.begin(), other.waves.begin(), other.waves.end()); },
        [&] { chapter.waves.resize(chapter.waves.size() / 2); },
        [&] { chapter.pool_size.value += 3; },
        [&] {
            chapter.prefabs.front().stats = {{{"hp"}, 77}};
        },
    };
    edits[random.below(edits.size())]();
    chapter.sources = nullptr;
    return chapter;
}

// With deaths and the game's own calls. Gives the events' hash and the spawns' slots.
std::pair<std::string, std::vector<std::uint32_t>> play_on(Scheduler& director, std::uint64_t seed, int frames) {
    detail::Random random(seed);
    EventHash hash;
    std::vector<std::uint32_t> slots;
    for (int frame = 0; frame < frames; ++frame) {
        for (const Event& event : director.advance(Time(random.below(4) * 300'000))) {
            hash.add(event, director.table());
            if (event.spawn() != nullptr)
                slots.push_back(event.spawn()->monster.index());
        }
        director.table().for_each_slot([&](PrefabId /*prefab*/, SlotHandle monster) {
            if (monster && random.below(4) == 0)
                random.below(3) == 0 ? director.send_again(monster) : director.report_death(monster);
        });
        director.raise("go");
        director.set_resting(SpawnerId(random.below(3)), random.below(4) == 0);
        director.spawn({director.table().find("P1"), random.below(6) == 0 ? 2 : 0, "", {}, random.below(2) == 0});
        REQUIRE(broken_invariant(director).empty());
    }
    return {hash.text(), slots};
}

} // namespace

TEST_CASE("A save with its chapter goes on in a patched one, with no old file") {
    const std::vector<std::byte> bytes = save_of_marsh();
    Stage patched(marsh("Marsh", "Toad", "25"));
    REQUIRE(patched.director.restore(bytes) == Restored::done);
    CHECK(patched.alive() == 2);
    CHECK(patched.run(9, [](const Event& event) { CHECK(event.spawn()->stats["hp"] == 25); }) == "2 Toad, 3 Toad");
    CHECK(Stage(marsh("Marsh", "Toad", "10")).director.restore(bytes) == Restored::done);

    Stage renamed(marsh("Swamp", "Toad", "25"));
    CHECK(renamed.director.restore(bytes) == Restored::other_chapter);
    CHECK(renamed.director.restore_renamed(bytes) == Restored::done);
    CHECK(renamed.director.chapter().name == "Swamp");
}

TEST_CASE("The monsters of a prefab that a patch has removed live on, if the game can still make them") {
    const std::vector<std::byte> bytes = save_of_marsh();
    const Chapter chapter = chapter_of(marsh("Marsh", "Frog", "10"));
    PoolManager<Patched> pools;
    Director director(chapter, pools);
    REQUIRE(director.restore(bytes) == Restored::done);
    CHECK(pools.counts("Toad").active == 2);

    PoolManager<Patched> strict;
    Scheduler scheduler(chapter, strict.table(), {}, [&](const PrefabInfo& prefab) {
        if (prefab.name == "Frog")
            strict.set_original("Frog", Patched{});
    });
    for ([[maybe_unused]] const Event& event : scheduler.advance(Time(1))) {
    }
    const auto frogs = strict.outstanding();
    CHECK(scheduler.restore(bytes) == Restored::unknown_prefab);
    CHECK((frogs.size() == 1 && strict.outstanding() == frogs && scheduler.now() == Time(1)));
}

TEST_CASE("A damaged chapter within a sound snapshot is refused or plays") {
    detail::SnapshotData data;
    detail::decode(save_of_marsh(), data);
    const std::vector<std::byte> chapter = data.parts.at(0).chapter;
    std::size_t refused = 0;
    for (std::size_t i = 0; i < chapter.size(); ++i) {
        CHECK_FALSE(detail::read_chapter_bytes(std::span(chapter).first(i)));
        data.parts.at(0).chapter = chapter;
        data.parts.at(0).chapter[i] ^= std::byte{0x81};
        std::vector<std::byte> bytes;
        detail::encode(data, bytes);
        Stage stage(marsh("Marsh", "Toad", "25"));
        const bool is_refused = stage.director.restore(bytes) != Restored::done;
        refused += is_refused ? 1U : 0U;
        CHECK(((stage.run(0.5) == "0 Toad" && stage.table.prefab_count() == 1) || !is_refused));
        CHECK(broken_invariant(stage.director).empty());
    }
    CHECK(refused > chapter.size() / 2);
}

TEST_CASE("A save of any chapter restores into any edit of it, as if it were restored and then reloaded") {
    std::size_t edits = 0;
    for_sound_chapters(Flavour::varied, [&](const std::string&, const Chapter& chapter, std::uint64_t seed) {
        detail::Random random(seed);
        const Chapter edited = edit_of(chapter, random);
        if (has_errors(check_chapter(edited)))
            return;
        const SchedulerOptions options{.seed = seed, .remembers_stats = true};
        SlotTable first_table;
        Scheduler first(chapter, first_table, options);
        play_on(first, seed, static_cast<int>(random.below(12)));
        std::vector<std::byte> plain;
        std::vector<std::byte> whole;
        REQUIRE((first.save(plain) && first.save_with_chapter(whole)));

        SlotTable new_table;
        Scheduler by_save(edited, new_table, options);
        // An edit that changes no run leaves nothing to reload.
        const bool is_edit = by_save.restore(plain) == Restored::other_chapter;
        edits += is_edit ? 1U : 0U;
        SlotTable old_table;
        Scheduler by_reload(is_edit ? chapter : edited, old_table, options);
        REQUIRE(by_reload.restore(plain) == Restored::done);
        REQUIRE((!is_edit || by_reload.reload(edited)));
        REQUIRE(by_save.restore_renamed(whole) == Restored::done);
        REQUIRE((play_on(by_save, seed + 1, 20) == play_on(by_reload, seed + 1, 20)));
    });
    CHECK(edits > 0);
}

} // namespace spawnwell::test
