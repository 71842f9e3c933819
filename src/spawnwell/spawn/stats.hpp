#pragma once

#include "spawnwell/detail/hints.hpp"
#include "spawnwell/spawn/detail/stat_names.hpp"

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace spawnwell {

namespace detail {
class Engine;
}

/// From `Scheduler::stat`. It never changes, and is the same for all schedulers on one table.
using StatId = Id<StatTag>;

struct Stat {
    StatId id;
    double value = 0;
};

/// One monster's stats. A copy has its own numbers, and is good while the scheduler lives. Up to 16 are copied with no
/// allocation.
class Stats {
public:
    Stats() {} // NOLINT(*-use-equals-default, *-member-init): `few_` is written before it is read
    /// It refers to `stats`, which must outlast it.
    Stats(std::span<const Stat> stats, const detail::StatNames& names) : Stats() { refer_to(stats, names); }
    Stats(const Stats& other) : Stats() { *this = other; }
    Stats(Stats&& other) noexcept : Stats() { *this = std::move(other); }
    Stats& operator=(const Stats& other) { // NOLINT(*-self-assignment): `copy_numbers` allows it
        if (other.size() > (std::max)(few, many_.size()))
            many_.resize(other.size());
        copy_numbers(other, other.size() > few ? many_.data() : few_);
        return *this;
    }
    Stats& operator=(Stats&& other) noexcept {
        if (other.size() <= few) {
            copy_numbers(other, few_);
        } else if (this != &other) {
            many_ = std::move(other.many_);
            stats_ = std::exchange(other.stats_, {});
            names_ = other.names_;
        }
        return *this;
    }
    ~Stats() = default;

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
    friend class detail::Engine;

    static constexpr std::size_t few = 16;

    void copy_numbers(const Stats& other, Stat* own) {
        if (own != other.stats_.data())
            std::uninitialized_copy(other.stats_.begin(), other.stats_.end(), own);
        stats_ = {own, other.size()};
        names_ = other.names_;
    }

    void refer_to(std::span<const Stat> stats, const detail::StatNames& names) {
        stats_ = stats;
        names_ = &names;
    }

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
    std::vector<Stat> many_;
    union {
        Stat few_[few]; // NOLINT(*-avoid-c-arrays, *-identifier-naming): unwritten until a copy needs it
    };
};

using StatsCopy = Stats;

} // namespace spawnwell
