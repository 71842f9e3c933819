// Generated games with several directors and camps on one manager.

#include "support/generated.hpp"

#include "spawnwell/detail/random.hpp"
#include "spawnwell/detail/text.hpp"
#include "spawnwell/spawn/detail/engine.hpp"
#include "spawnwell/spawn/event_hash.hpp"

namespace spawnwell::test {

namespace {

struct Dweller : Poolable {
    std::uint64_t id = 0;
};

// What the game needs to make a director or a camp again.
struct Recipe {
    // A director has the first, and a camp the second or both.
    std::optional<Chapter> chapter;
    std::optional<MonsterSpawnOptions> camp;
};

Chapter any_chapter(detail::Random& random) {
    for (;;) {
        if (LoadResult loaded = parse_chapter(json_of(generate_chapter(random.next(), Flavour::varied)))) {
            loaded.chapter->name = detail::join("room ", random.below(3));
            return *loaded;
        }
    }
}

// Plays one event or one call at each step, so that a save can fall anywhere.
class SharedGame {
public:
    SharedGame(std::vector<Recipe> recipes, bool owns_objects) : owns_objects_(owns_objects) {
        table().seed_handles(7);
        for (const char* prefab : {"P0", "P1", "P2", "P3"})
            owns_objects ? bare_.add_prefab(prefab) : pools_.register_prefab(prefab, Dweller{});
        for (Recipe& recipe : recipes)
            add(std::move(recipe));
    }

    // With `keeps_members`, it only adds to those that there are. Gives what the game has seen.
    std::string step(detail::Random& random, bool keeps_members) {
        const std::size_t which = random.below(members_.size());
        Scheduler& own = members_[which];
        const SlotHandle object =
            table().handle_at(static_cast<std::uint32_t>(random.below(table().object_count() + 1)));
        const PrefabId prefab(random.below(4));
        const std::uint64_t call = random.below(100);
        if (call < 70)
            return read_event(own, Time(call < 15 ? random.below(900'000) : 0));
        if (call < 78)
            kill(own, random);
        else if (call < 82)
            own.refuse();
        else if (call < 85)
            own.raise("go");
        else if (call < 87)
            table().release(object);
        else if (call < 90)
            own.push_after(call < 89 ? table().acquire(prefab) : object, Time(random.below(2'000'000)));
        else if (call < 92)
            own.spawn({prefab, 2});
        else if (call < 94)
            own.send_again(object);
        else if (call < 95 && recipes_[which].chapter)
            own.set_variable("v", static_cast<std::int64_t>(random.below(3)));
        else if (call < 97 && members_.size() < 6)
            add(any_recipe(random));
        else if (!keeps_members)
            change_member(which, call, random);
        return {};
    }

    void remove_from(std::size_t first) {
        while (members_.size() > first) {
            members_.pop_back();
            recipes_.pop_back();
        }
    }

    // Objects that a game owns are told of anew after a restore, so those events are left out.
    std::string read_event(Scheduler& own, Time time) {
        for (const Event& event : own.advance(time)) {
            if (event.object_change() != nullptr)
                continue;
            EventHash hash;
            hash.add(event, table());
            std::uint64_t handle = 0;
            std::visit(
                [&handle](const auto& what) {
                    if constexpr (requires { what.monster; })
                        handle = what.monster.bits();
                },
                event.what);
            if (const Offer* offer = event.offer())
                return detail::join("offer at ", event.time.count(), ": ", offer->spawner.index(), " ",
                                    offer->prefabs.front().index(), " ", offer->positions.front().x);
            if (event.spawn() != nullptr && !owns_objects_)
                pools_[event.spawn()->monster].id = event.spawn()->id;
            return detail::join(event.what.index(), " at ", event.time.count(), ": ", handle, " ", hash.text());
        }
        return "none";
    }

    std::string summary() {
        std::string text;
        pools_.for_each(
            [&](Handle<Dweller> handle, const Dweller& one) { text += detail::join(handle.bits(), "=", one.id, " "); });
        for (const Scheduler& member : members_) {
            REQUIRE(broken_invariant(member).empty());
            text += detail::join(member.tally().alive, " ", member.tally().spawned, " ", member.peaks_line());
        }
        return text;
    }

    Scheduler& first() { return members_.front(); }
    Scheduler& any_member(detail::Random& random) { return members_[random.below(members_.size())]; }
    [[nodiscard]] const std::vector<Recipe>& recipes() const { return recipes_; }

private:
    SlotTable& table() { return owns_objects_ ? bare_ : pools_.table(); }

    static Recipe any_recipe(detail::Random& random) {
        Recipe recipe;
        const std::uint64_t kind = random.below(5);
        if (kind < 3)
            recipe.chapter = any_chapter(random);
        if (kind >= 2)
            recipe.camp = {.prefabs = {{detail::join("P", random.below(2))}, {"P3"}},
                           .keep = 2,
                           .most_delay = Time(900'000),
                           .radius = 3};
        return recipe;
    }

    // A MonsterSpawn is a Scheduler that shows fewer calls. This way one list holds both.
    void add(Recipe recipe) {
        const SchedulerOptions options{.offers = true, .object_events = owns_objects_, .remembers_stats = true};
        const detail::Originals originals{.by_default = owns_objects_ ? nullptr : detail::default_originals(pools_)};
        const Chapter* chapter = recipe.chapter ? &*recipe.chapter : nullptr;
        Scheduler made = detail::Engine::as_scheduler(
            recipe.camp ? std::make_unique<detail::Engine>(*recipe.camp, chapter, table(), options, originals)
                        : std::make_unique<detail::Engine>(recipe.chapter.value(), table(), options, originals));
        if (made.outcome() == Outcome::invalid)
            return;
        members_.push_back(std::move(made));
        recipes_.push_back(std::move(recipe));
    }

    // The first director stays.
    void change_member(std::size_t which, std::uint64_t call, detail::Random& random) {
        if (call == 97 && which > 0) {
            members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(which));
            recipes_.erase(recipes_.begin() + static_cast<std::ptrdiff_t>(which));
        } else if (call > 97 && !recipes_[which].camp && random.below(3) == 0) {
            Chapter next = any_chapter(random);
            next.name = call == 98 ? recipes_[which].chapter->name : next.name;
            REQUIRE((call == 98 ? members_[which].reload(next) : members_[which].change_chapter(next, random.next())));
            recipes_[which].chapter = std::move(next);
        }
    }

    static void kill(Scheduler& own, detail::Random& random) {
        own.for_each_monster([&](const MonsterInfo& one) {
            if (random.below(2) == 0)
                own.report_death(one.monster, {1, 2}, random.below(8) == 0 ? Body::kept : Body::returns);
        });
    }

    bool owns_objects_;
    SlotTable bare_;
    PoolManager<Dweller> pools_;
    std::vector<Recipe> recipes_;
    std::vector<Scheduler> members_;
};

} // namespace

TEST_CASE("Saved at any moment, a game of several directors and camps goes on as one that never stopped") {
    for_sound_chapters(Flavour::varied, [](const std::string&, const Chapter& chapter, std::uint64_t seed) {
        const bool owns_objects = seed % 4 == 0;
        SharedGame steady({{chapter, {}}}, owns_objects);
        auto game = std::make_unique<SharedGame>(steady.recipes(), owns_objects);
        detail::Random script(seed);
        detail::Random chance(~seed);
        Rollback saved;
        for (int step = 0; step < 400; ++step) {
            CAPTURE(step);
            detail::Random same = script;
            REQUIRE(game->step(same, false) == steady.step(script, false));
            if (chance.below(25) > 0)
                continue;
            REQUIRE(game->any_member(chance).save(saved));
            const std::size_t members = game->recipes().size();
            if (chance.below(3) == 0)
                game = std::make_unique<SharedGame>(game->recipes(), owns_objects);
            for (std::uint64_t astray = chance.below(40); astray > 0; --astray)
                game->step(chance, true);
            game->remove_from(members);
            REQUIRE(game->any_member(chance).restore(saved) == Restored::done);
            REQUIRE(game->summary() == steady.summary());
        }
    });
}

TEST_CASE("A player's save restores whatever directors and camps have been made or destroyed since") {
    for_sound_chapters(Flavour::varied, [](const std::string&, const Chapter& chapter, std::uint64_t seed) {
        Chapter named = chapter;
        named.name = "Town";
        SharedGame game({{named, {}}}, seed % 4 == 0);
        detail::Random random(seed);
        for (int round = 0; round < 3; ++round) {
            for (std::uint64_t steps = random.below(80); steps > 0; --steps)
                game.step(random, false);
            std::vector<std::byte> bytes;
            REQUIRE(game.any_member(random).save_with_chapter(bytes));
            game.remove_from(1 + random.below(game.recipes().size()));
            for (std::uint64_t steps = random.below(60); steps > 0; --steps)
                game.step(random, true);
            REQUIRE(game.first().restore(bytes) == Restored::done);
            game.summary();
        }
    });
}

} // namespace spawnwell::test
