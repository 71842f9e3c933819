#pragma once

#include "spawnwell/spawn/detail/run/wave_progress.hpp"

namespace spawnwell::detail {

// Works out a monster's stats: its prefab's, then its spawner's over those, then every scale, then its traits.
class StatReader {
public:
    StatReader(const Plan& plan, const Clock& clock, const ValueReader& values, const WaveProgress& waves)
        : plan_(plan), clock_(clock), values_(values), waves_(waves) {}

    void reserve(std::size_t stat_names) { places_.resize(stat_names); }
    // Replaces `stats`.
    void read(PrefabId prefab, const Origin& origin, bool is_child, Random& random, std::pmr::vector<Stat>& stats);
    // For a spawner's monster, after `read`. `own` is the monster's stream, which is only branched.
    SPAWNWELL_DETAIL_APART Traits draw_traits(const Origin& origin, Random own, std::span<Stat> stats);

private:
    void index(std::span<const Stat> stats);
    // These two need the stats indexed.
    [[nodiscard]] Stat* find(std::span<Stat> stats, StatId id) const;
    void scale(std::span<Stat> stats, const std::vector<StatPlan>& factors, const Moment& moment, Random& random) const;
    SPAWNWELL_DETAIL_APART void adjust(const Origin& origin, bool is_child, Random& random,
                                       std::pmr::vector<Stat>& stats);

    const Plan& plan_;
    const Clock& clock_;
    const ValueReader& values_;
    const WaveProgress& waves_;
    // Scratch: by StatId, where it is among the monster's.
    std::vector<Index> places_;
};

} // namespace spawnwell::detail
