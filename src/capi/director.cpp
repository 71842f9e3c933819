#include "capi/enums.hpp"
#include "capi/game.hpp"

// Making directors, giving them chapters, and saving them.

using namespace spawnwell;
using namespace spawnwell::capi;

namespace {

constexpr spawnwell_options default_options{sizeof default_options, 0, 1, 0, 0, 0, 0};

template <class Use>
spawnwell_result with_sound(spawnwell_chapter chapter, Use use) {
    return Chapters::with(chapter, [&](const LoadedChapter& loaded) {
        return loaded.result ? use(*loaded.result) : SPAWNWELL_CHAPTER_HAS_ERRORS;
    });
}

// `with_chapter(table, add)` calls `add(chapter, keeps_pools)`.
template <class WithChapter>
spawnwell_result add_director(const spawnwell_options* given, spawnwell_director* director, WithChapter with_chapter) {
    spawnwell_options options = default_options;
    if (director != nullptr)
        *director = 0;
    if (director == nullptr || !take(given, options))
        return SPAWNWELL_BAD_ARGUMENT;
    const auto add_to = [&](const std::shared_ptr<SharedPools>& pools) {
        return with_chapter(pools->table, [&](const Chapter& chapter, bool keeps_pools) {
            const SchedulerOptions own{.seed = options.seed,
                                       .offers = options.offers != 0,
                                       .warm_up = options.warms_later != 0 ? WarmUp::later : WarmUp::at_once,
                                       .sizes_pools = !keeps_pools && options.keeps_pools == 0,
                                       .remembers_stats = options.remembers_stats != 0};
            *director = Games::add(std::make_unique<Game>(chapter, pools, own));
            return SPAWNWELL_OK;
        });
    };
    if (options.pools_of != 0)
        return Games::with(options.pools_of, [&](const Game& other) { return add_to(other.pools); });
    return guarded([&] { return add_to(std::make_shared<SharedPools>()); });
}

spawnwell_result give_chapter(spawnwell_director director, spawnwell_chapter chapter,
                              bool (Scheduler::*how)(const Chapter&)) {
    return Games::with(director, [&](Game& game) {
        game.event = nullptr;
        const spawnwell_result result =
            with_sound(chapter, [&](const Chapter& sound) { return ok_or_refused((game.scheduler.*how)(sound)); });
        game.pools->fit_journal();
        return result;
    });
}

spawnwell_result restart(spawnwell_director director, std::optional<std::uint64_t> seed) {
    return Games::with(director, [seed](Game& game) {
        game.event = nullptr;
        game.scheduler.restart(seed);
        return SPAWNWELL_OK;
    });
}

spawnwell_result save(spawnwell_director director, void* buffer, size_t capacity, size_t* size,
                      bool (Scheduler::*how)(std::vector<std::byte>&) const) {
    const auto call = [=](Game& game) {
        if (buffer == nullptr && capacity > 0)
            return SPAWNWELL_BAD_ARGUMENT;
        if (game.held != nullptr || !(game.scheduler.*how)(game.snapshot))
            return SPAWNWELL_REFUSED;
        *size = game.snapshot.size();
        if (buffer == nullptr || *size > capacity)
            return SPAWNWELL_BUFFER_TOO_SMALL;
        std::memcpy(buffer, game.snapshot.data(), *size);
        return SPAWNWELL_OK;
    };
    return Games::with(director, call, size);
}

spawnwell_result restore(spawnwell_director director, const void* bytes, size_t size,
                         Restored (Scheduler::*how)(std::span<const std::byte>)) {
    const auto call = [=](Game& game) {
        const Restored result = (game.scheduler.*how)({static_cast<const std::byte*>(bytes), size});
        if (result == Restored::done)
            game.event = game.held = nullptr;
        return to_c(result);
    };
    return Games::with(director, call, bytes);
}

} // namespace

spawnwell_result spawnwell_default_options(spawnwell_options* options) {
    return options != nullptr ? give(default_options, options) : SPAWNWELL_BAD_ARGUMENT;
}

spawnwell_result spawnwell_create_director(spawnwell_chapter chapter, const spawnwell_options* options,
                                           spawnwell_director* director) {
    return add_director(options, director, [chapter](const SlotTable& /*table*/, auto add) {
        return with_sound(chapter, [&](const Chapter& sound) { return add(sound, false); });
    });
}

spawnwell_result spawnwell_create_monster_spawn(const spawnwell_monster_spawn_options* spawn,
                                                const spawnwell_options* options, spawnwell_director* director) {
    return add_director(options, director, [spawn](const SlotTable& table, auto add) {
        spawnwell_monster_spawn_options given{};
        if (spawn == nullptr || !take(spawn, given) || (given.prefab_count > 0 && given.prefabs == nullptr))
            return SPAWNWELL_BAD_ARGUMENT;
        MonsterSpawnOptions own{
            {}, given.keep, Time(given.least_delay), Time(given.most_delay), {given.x, given.y, given.z}, given.radius};
        for (std::uint32_t i = 0; i < given.prefab_count; ++i) {
            if (given.prefabs[i] >= table.prefab_count())
                return SPAWNWELL_REFUSED;
            own.prefabs.push_back(
                {std::string(table.name(PrefabId(given.prefabs[i]))), given.weights != nullptr ? given.weights[i] : 1});
        }
        return add(detail::chapter_for(own, [](std::string_view /*name*/) { return true; }), true);
    });
}

spawnwell_result spawnwell_destroy_director(spawnwell_director director) {
    return Games::remove(director);
}

spawnwell_result spawnwell_change_chapter(spawnwell_director director, spawnwell_chapter chapter) {
    return give_chapter(director, chapter, &Scheduler::change_chapter);
}

spawnwell_result spawnwell_reload(spawnwell_director director, spawnwell_chapter chapter) {
    return give_chapter(director, chapter, &Scheduler::reload);
}

spawnwell_result spawnwell_restart(spawnwell_director director) {
    return restart(director, {});
}

spawnwell_result spawnwell_restart_with_seed(spawnwell_director director, uint64_t seed) {
    return restart(director, seed);
}

spawnwell_result spawnwell_save(spawnwell_director director, void* buffer, size_t capacity, size_t* size) {
    return save(director, buffer, capacity, size, &Scheduler::save);
}

spawnwell_result spawnwell_save_with_chapter(spawnwell_director director, void* buffer, size_t capacity, size_t* size) {
    return save(director, buffer, capacity, size, &Scheduler::save_with_chapter);
}

spawnwell_result spawnwell_restore(spawnwell_director director, const void* bytes, size_t size) {
    return restore(director, bytes, size, &Scheduler::restore);
}

spawnwell_result spawnwell_restore_renamed(spawnwell_director director, const void* bytes, size_t size) {
    return restore(director, bytes, size, &Scheduler::restore_renamed);
}
