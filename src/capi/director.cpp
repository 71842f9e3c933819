#include "capi/boundary.hpp"
#include "capi/enums.hpp"

using namespace spawnwell;
using namespace spawnwell::capi;

namespace {

template <class Use>
spawnwell_result with_sound(spawnwell_chapter chapter, Use use) {
    return Chapters::with(chapter, [&](const LoadedChapter& loaded) {
        return loaded.result ? use(*loaded.result) : SPAWNWELL_CHAPTER_HAS_ERRORS;
    });
}

spawnwell_result give_chapter(spawnwell_director director, spawnwell_chapter chapter,
                              bool (Scheduler::*how)(const Chapter&)) {
    return Games::with(director, [&](Game& game) {
        game.event = nullptr;
        return with_sound(chapter, [&](const Chapter& sound) { return ok_or_refused((game.scheduler.*how)(sound)); });
    });
}

// For a call that gives false when it is refused.
template <class Call, class... Pointers>
spawnwell_result control(spawnwell_director director, Call call, const Pointers*... pointers) {
    return Games::with(
        director, [&](Game& game) { return ok_or_refused(call(game.scheduler)); }, pointers...);
}

template <class Report>
spawnwell_result report(spawnwell_director director, spawnwell_monster monster, Report call) {
    return Games::with(director, [&](Game& game) {
        return monster == 0                                           ? SPAWNWELL_BAD_ARGUMENT
               : call(game.scheduler, SlotHandle::from_bits(monster)) ? SPAWNWELL_OK
                                                                      : SPAWNWELL_STALE;
    });
}

std::int64_t count_or_none(std::optional<Time> time) {
    return time.value_or(Time(-1)).count();
}

} // namespace

spawnwell_result spawnwell_create_director(spawnwell_chapter chapter, const spawnwell_options* options,
                                           spawnwell_director* director) {
    if (director != nullptr)
        *director = 0;
    if (director == nullptr || (options != nullptr && !has_size(*options)))
        return SPAWNWELL_BAD_ARGUMENT;
    spawnwell_options chosen{0, 0, 1};
    if (options != nullptr)
        std::memcpy(&chosen, options, std::min<std::size_t>(options->size, sizeof chosen));
    return with_sound(chapter, [&](const Chapter& sound) {
        *director = Games::add(std::make_unique<Game>(
            sound, SchedulerOptions{.seed = chosen.seed, .offers = chosen.offers != 0, .object_events = true}));
        return SPAWNWELL_OK;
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
    return Games::with(director, [](Game& game) {
        game.event = nullptr;
        game.scheduler.restart();
        return SPAWNWELL_OK;
    });
}

spawnwell_result spawnwell_report_death(spawnwell_director director, spawnwell_monster monster, double x, double y,
                                        double z) {
    return report(director, monster, [=](Scheduler& scheduler, SlotHandle handle) {
        return scheduler.report_death(handle, {x, y, z});
    });
}

spawnwell_result spawnwell_report_escape(spawnwell_director director, spawnwell_monster monster) {
    return report(director, monster,
                  [](Scheduler& scheduler, SlotHandle handle) { return scheduler.report_escape(handle); });
}

spawnwell_result spawnwell_raise(spawnwell_director director, const char* signal) {
    return control(
        director, [=](Scheduler& scheduler) { return scheduler.raise(signal); }, signal);
}

spawnwell_result spawnwell_set_variable(spawnwell_director director, const char* name, int64_t number) {
    return control(
        director, [=](Scheduler& scheduler) { return scheduler.set_variable(name, number); }, name);
}

spawnwell_result spawnwell_set_keep_monster_count(spawnwell_director director, const char* spawner, int64_t count) {
    const auto set = [=](Scheduler& scheduler) {
        bool any = false;
        for (std::size_t rank = 0; const SpawnerId id = scheduler.find_spawner(spawner, rank); ++rank)
            any = scheduler.set_keep_monster_count(id, count != -1 ? std::optional(count) : std::nullopt) || any;
        return any;
    };
    return control(director, set, spawner);
}

spawnwell_result spawnwell_move_point(spawnwell_director director, const char* point, double x, double y, double z) {
    return control(
        director,
        [=](Scheduler& scheduler) {
            return scheduler.move_point(point, {x, y, z});
        },
        point);
}

spawnwell_result spawnwell_call_next_wave(spawnwell_director director) {
    return control(director, [](Scheduler& scheduler) { return scheduler.call_next_wave(); });
}

spawnwell_result spawnwell_get_state(spawnwell_director director, spawnwell_state* state) {
    const auto get = [state](const Game& game) {
        const Scheduler& own = game.scheduler;
        return give<spawnwell_state>({0, to_c(own.outcome()), own.finished() ? 1 : 0, own.wave_number(),
                                      own.now().count(), count_or_none(own.next_due()),
                                      count_or_none(own.time_to_next_wave()), own.wave_count().value_or(-1),
                                      own.tally().alive, own.monsters_left(), game.hash.value()},
                                     state);
    };
    return Games::with(director, get, state);
}

spawnwell_result spawnwell_find_stat(spawnwell_director director, const char* name, uint32_t* stat) {
    const auto find = [=](Game& game) {
        *stat = game.scheduler.stat(name).index();
        return SPAWNWELL_OK;
    };
    return Games::with(director, find, name, stat);
}

spawnwell_result spawnwell_prefab_name(spawnwell_director director, uint32_t prefab, const char** name) {
    const auto get = [=](const Game& game) {
        // The table's names are whole strings, and so end with a NUL.
        *name = game.table.name(PrefabId(prefab)).data();
        return prefab < game.table.prefab_count() ? SPAWNWELL_OK : SPAWNWELL_END;
    };
    return Games::with(director, get, name);
}

spawnwell_result spawnwell_monster_in_slot(spawnwell_director director, uint32_t slot, spawnwell_monster* monster) {
    const auto get = [=](const Game& game) {
        *monster = game.table.handle_at(slot).bits();
        return *monster != 0 ? SPAWNWELL_OK : SPAWNWELL_END;
    };
    return Games::with(director, get, monster);
}

spawnwell_result spawnwell_save(spawnwell_director director, void* buffer, size_t capacity, size_t* size) {
    const auto save = [=](Game& game) {
        if (buffer == nullptr && capacity > 0)
            return SPAWNWELL_BAD_ARGUMENT;
        if (!game.scheduler.save(game.snapshot))
            return SPAWNWELL_REFUSED;
        *size = game.snapshot.size();
        if (buffer == nullptr || *size > capacity)
            return SPAWNWELL_BUFFER_TOO_SMALL;
        std::memcpy(buffer, game.snapshot.data(), *size);
        return SPAWNWELL_OK;
    };
    return Games::with(director, save, size);
}

spawnwell_result spawnwell_restore(spawnwell_director director, const void* bytes, size_t size) {
    const auto restore = [=](Game& game) {
        const Restored result = game.scheduler.restore({static_cast<const std::byte*>(bytes), size});
        if (result == Restored::done)
            game.event = nullptr;
        return to_c(result);
    };
    return Games::with(director, restore, bytes);
}
