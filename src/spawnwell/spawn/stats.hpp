#pragma once

#include "spawnwell/pool/detail/name_table.hpp"
#include "spawnwell/pool/id.hpp"

#include <span>
#include <string_view>

namespace spawnwell {

/// From `Scheduler::stat`. It never changes while the scheduler lives.
using StatId = Id<struct StatTag>;

struct Stat {
    StatId id;
    double value = 0;
};

/// A view of one monster's stats. It is good until the next event.
class Stats {
public:
    Stats() = default;
    Stats(std::span<const Stat> stats, const detail::NameTable<StatId>& names) : stats_(stats), names_(&names) {}

    [[nodiscard]] double get(StatId id, double fallback = 0) const {
        for (const Stat& stat : stats_) {
            if (stat.id == id)
                return stat.value;
        }
        return fallback;
    }

    /// Slower than by id, but it allocates nothing either.
    [[nodiscard]] double get(std::string_view name, double fallback = 0) const {
        return names_ != nullptr ? get(names_->find(name), fallback) : fallback;
    }

    double operator[](StatId id) const { return get(id); }
    double operator[](std::string_view name) const { return get(name); }

    [[nodiscard]] std::string_view name(StatId id) const { return names_ != nullptr ? names_->name(id) : ""; }
    [[nodiscard]] std::size_t size() const { return stats_.size(); }
    [[nodiscard]] auto begin() const { return stats_.begin(); }
    [[nodiscard]] auto end() const { return stats_.end(); }

private:
    std::span<const Stat> stats_;
    const detail::NameTable<StatId>* names_ = nullptr;
};

} // namespace spawnwell
