#include "spawnwell/spawn/detail/run/stat_reader.hpp"

namespace spawnwell::detail {

void StatReader::read(PrefabId prefab, const Origin& origin, bool is_child, Random& random,
                      std::pmr::vector<Stat>& stats) {
    stats.clear();
    for (const StatPlan& stat : plan_.prefabs[prefab.index()].stats)
        stats.push_back({stat.id, evaluate(*stat.value, values_.latest(clock_.now), random)});
    if (origin.spawner == none || plan_.spawners[origin.spawner].adjusts_stats)
        adjust(origin, is_child, random, stats);
}

void StatReader::adjust(const Origin& origin, bool is_child, Random& random, std::pmr::vector<Stat>& stats) {
    for (Index place = 0; place < stats.size(); ++place)
        places_[stats[place].id.index()] = place;
    const auto find = [&](StatId id) {
        const Index place = places_[id.index()];
        return place < stats.size() && stats[place].id == id ? &stats[place] : nullptr;
    };
    const auto scale = [&](const std::vector<StatPlan>& factors, const Moment& moment) {
        for (const StatPlan& factor : factors) {
            if (Stat* stat = find(factor.id))
                stat->value = multiply(stat->value, evaluate(*factor.value, moment, random));
        }
    };

    const SpawnerPlan* spawner = origin.spawner != none ? &plan_.spawners[origin.spawner] : nullptr;
    if (spawner != nullptr && !is_child) {
        for (const StatPlan& own : spawner->stats) {
            const double value = evaluate(*own.value, values_.moments(origin, clock_.now)[2], random);
            if (find(own.id) == nullptr) {
                places_[own.id.index()] = size_of(stats);
                stats.push_back({own.id});
            }
            find(own.id)->value = value;
        }
    }
    scale(plan_.lists[0].scaled_stats, values_.latest(clock_.now));
    if (spawner != nullptr && spawner->list != 0)
        scale(plan_.lists[spawner->list].scaled_stats,
              {origin.turn_number, clock_.now, values_.latest(clock_.now).variables});
    if (const Index slot = origin.is_awaited_request() && origin.wave != 0 ? waves_.slot_of(origin.wave) : none;
        slot != none)
        scale(plan_.lists[waves_[slot].list].scaled_stats,
              {waves_[slot].turn_number, clock_.now, values_.latest(clock_.now).variables});
    if (spawner != nullptr && !spawner->scaled_stats.empty())
        scale(spawner->scaled_stats, values_.moments(origin, clock_.now)[2]);
}

} // namespace spawnwell::detail
