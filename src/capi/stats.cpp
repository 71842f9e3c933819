#include "capi/game.hpp"

#include <limits>

using namespace spawnwell;
using namespace spawnwell::capi;

namespace {

// Calls `use(stats, traits)` for a living monster, or with 0 for the spawn that was just read.
template <class Use>
spawnwell_result with_monster(const Game& game, spawnwell_monster monster, Use use) {
    if (monster == 0) {
        const Spawn* spawn = game.event != nullptr ? game.event->spawn() : nullptr;
        return spawn != nullptr ? use(spawn->stats, spawn->traits) : SPAWNWELL_REFUSED;
    }
    const detail::Population& population = game.engine().population();
    const detail::Index record = population.find_living(SlotHandle::from_bits(monster));
    if (record == detail::none)
        return SPAWNWELL_STALE;
    // Its spawn sets the row only if stats are remembered, and a restore only if the snapshot has them.
    const detail::StatRows& rows = game.engine().world().records().stats;
    if (!game.remembers_stats || !rows.get(population[record].handle.index())) {
        game.warn(Code::option_ignored, "the game asks for a monster's stats or traits, which were not remembered",
                  "Let the director that spawns and saves it remember stats.");
        return SPAWNWELL_REFUSED;
    }
    const MonsterInfo info = game.engine().info_of(population[record]);
    return use(info.stats, info.traits);
}

// `value_of(stat)` gives each one's number.
template <class List, class ValueOf>
spawnwell_result give_stats(const List& stats, ValueOf value_of, double* values, std::uint32_t count) {
    if (values == nullptr && count > 0)
        return SPAWNWELL_BAD_ARGUMENT;
    std::fill_n(values, count, std::numeric_limits<double>::quiet_NaN());
    for (const auto& stat : stats) {
        if (stat.id.index() < count)
            values[stat.id.index()] = value_of(stat);
    }
    return SPAWNWELL_OK;
}

} // namespace

spawnwell_result spawnwell_spawn_stat(spawnwell_director director, uint32_t stat, double* value) {
    const auto call = [=](const Game& game) {
        return with_monster(game, 0, [=](const Stats& stats, Traits /*traits*/) {
            const auto found =
                std::find_if(stats.begin(), stats.end(), [stat](Stat one) { return one.id.index() == stat; });
            if (found != stats.end())
                *value = found->value;
            return ok_or_end(found != stats.end());
        });
    };
    return Games::with(director, call, value);
}

spawnwell_result spawnwell_get_stats(spawnwell_director director, spawnwell_monster monster, double* values,
                                     uint32_t count) {
    const auto call = [=](const Game& game) {
        return with_monster(game, monster, [=](const Stats& stats, Traits /*traits*/) {
            return give_stats(
                stats, [](const Stat& stat) { return stat.value; }, values, count);
        });
    };
    return Games::with(director, call);
}

spawnwell_result spawnwell_get_traits(spawnwell_director director, spawnwell_monster monster, uint32_t* traits,
                                      uint32_t capacity, uint32_t* count) {
    const auto call = [=](const Game& game) {
        return with_monster(game, monster, [=](const Stats& /*stats*/, Traits own) {
            if (traits == nullptr && capacity > 0)
                return SPAWNWELL_BAD_ARGUMENT;
            *count = 0;
            for (const TraitInfo& trait : own) {
                if (*count < capacity)
                    traits[*count] = trait.id.index();
                ++*count;
            }
            return *count <= capacity ? SPAWNWELL_OK : SPAWNWELL_BUFFER_TOO_SMALL;
        });
    };
    return Games::with(director, call, count);
}

spawnwell_result spawnwell_prefab_stats(spawnwell_director director, uint32_t prefab, double* values, uint32_t count) {
    const auto call = [=](const Game& game) {
        const detail::Engine& engine = game.engine();
        if (prefab >= game.table().prefab_count())
            return SPAWNWELL_END;
        std::span<const detail::StatPlan> stats;
        if (engine.plan().has(PrefabId(prefab)))
            stats = engine.plan().prefabs[PrefabId(prefab)].stats;
        return give_stats(
            stats, [&engine](const detail::StatPlan& stat) { return stat.typical(engine.inputs().variables()); },
            values, count);
    };
    return Games::with(director, call);
}
