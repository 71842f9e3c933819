#pragma once

#include "spawnwell/detail/hints.hpp"
#include "spawnwell/spawn/detail/stat_names.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace spawnwell {

/// From `Scheduler::stat`. It never changes, and is the same for all schedulers on one table.
using StatId = Id<StatTag>;

struct Stat {
    StatId id;
    double value = 0;
};

/// A view of one monster's stats. It is good until the next event, even across a reload. A StatsCopy keeps them longer.
class Stats {
public:
    Stats() = default;
    Stats(std::span<const Stat> stats, const detail::StatNames& names) : stats_(stats), names_(&names) {}

    [[nodiscard]] double get(StatId id, double fallback) const {
        const Stat* stat = find(id);
        return stat != nullptr ? stat->value : fallback;
    }

    /// Slower than by id, but it allocates nothing either.
    [[nodiscard]] double get(std::string_view name, double fallback) const { return get(id_of(name), fallback); }

    /// With no fallback, a missing stat is 0. If nothing in the chapter has it, `Scheduler::diagnostics` says so.
    [[nodiscard]] double get(StatId id) const {
        const Stat* stat = find(id);
        return stat != nullptr ? stat->value : missing(id, name(id));
    }

    [[nodiscard]] double get(std::string_view name) const {
        const StatId id = id_of(name);
        const Stat* stat = find(id);
        return stat != nullptr ? stat->value : missing(id, name);
    }

    double operator[](StatId id) const { return get(id); }
    double operator[](std::string_view name) const { return get(name); }

    [[nodiscard]] std::string_view name(StatId id) const { return names_ != nullptr ? names_->name(id) : ""; }
    [[nodiscard]] std::size_t size() const { return stats_.size(); }
    [[nodiscard]] auto begin() const { return stats_.begin(); }
    [[nodiscard]] auto end() const { return stats_.end(); }

private:
    friend class StatsCopy;

    [[nodiscard]] StatId id_of(std::string_view name) const {
        return names_ != nullptr ? names_->find(name) : StatId{};
    }

    [[nodiscard]] const Stat* find(StatId id) const {
        for (const Stat& stat : stats_) {
            if (stat.id == id)
                return &stat;
        }
        return nullptr;
    }

    [[nodiscard]] SPAWNWELL_DETAIL_APART double missing(StatId id, std::string_view name) const {
        if (names_ != nullptr)
            names_->note_if_unknown(id, name);
        return 0;
    }

    std::span<const Stat> stats_;
    const detail::StatNames* names_ = nullptr;
};

/// Stats that own their numbers, for an event that the game queues. It is good while the scheduler lives.
/// Up to 16 are copied with no allocation; more allocate the first time.
class StatsCopy : public Stats {
public:
    StatsCopy() = default;
    StatsCopy(const Stats& stats) { copy(stats); }
    StatsCopy(const StatsCopy& other) : StatsCopy(static_cast<const Stats&>(other)) {}
    StatsCopy& operator=(const Stats& stats) {
        copy(stats);
        return *this;
    }
    StatsCopy& operator=(const StatsCopy& other) { // NOLINT(*-self-assignment): `copy` allows it
        copy(other);
        return *this;
    }
    ~StatsCopy() = default;

private:
    void copy(const Stats& from) {
        if (from.size() > (std::max)(few_.size(), many_.size()))
            many_.resize(from.size());
        Stat* const own = from.size() > few_.size() ? many_.data() : few_.data();
        if (own != from.stats_.data())
            std::copy(from.begin(), from.end(), own);
        stats_ = {own, from.size()};
        names_ = from.names_;
    }

    std::array<Stat, 16> few_;
    std::vector<Stat> many_;
};

} // namespace spawnwell
