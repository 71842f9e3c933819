#pragma once

#include "spawnwell/spawn/detail/plan/plan.hpp"

#include <array>

namespace spawnwell::detail {

// For each prefab that has a `maxAlive`, counts its living monsters and those in picks that are drawn and have not
// appeared. It remembers which counts changed last, so that a draw need not look at them all.
class PrefabCaps {
public:
    static constexpr std::uint64_t changes_kept = 256;

    explicit PrefabCaps(const Plan& plan) : plan_(plan) {}

    void add_prefab(PrefabId prefab) { counts_.add(prefab); }

    // 0 if it has none.
    [[nodiscard]] std::int64_t cap(PrefabId prefab) const { return plan_.prefabs[prefab].max_alive; }
    [[nodiscard]] std::int64_t alive(PrefabId prefab) const { return counts_[prefab].alive; }
    [[nodiscard]] std::int64_t drawn(PrefabId prefab) const { return counts_[prefab].drawn; }
    [[nodiscard]] std::int64_t room(PrefabId prefab) const { return cap(prefab) - alive(prefab) - drawn(prefab); }
    [[nodiscard]] bool has_drawn() const { return all_drawn_ != 0; }

    void add_alive(PrefabId prefab, std::int64_t change) { changed(prefab).alive += change; }
    void add_drawn(PrefabId prefab, std::int64_t change) {
        changed(prefab).drawn += change;
        all_drawn_ += change;
    }
    void forget_alive() { forget(&Counts::alive); }
    void forget_drawn() {
        forget(&Counts::drawn);
        all_drawn_ = 0;
    }

    // The number of the next change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    // For one of the last `changes_kept`.
    [[nodiscard]] PrefabId changed_by(std::uint64_t change) const { return changes_[change % changes_kept]; }

private:
    struct Counts {
        std::int64_t alive = 0;
        std::int64_t drawn = 0;
    };

    Counts& changed(PrefabId prefab) {
        changes_[revision_++ % changes_kept] = prefab;
        return counts_[prefab];
    }

    void forget(std::int64_t Counts::*count) {
        for (Counts& counts : counts_)
            counts.*count = 0;
        revision_ += changes_kept + 1;
    }

    const Plan& plan_;
    PrefabMap<Counts> counts_;
    std::int64_t all_drawn_ = 0;
    std::array<PrefabId, changes_kept> changes_;
    std::uint64_t revision_ = 0;
};

} // namespace spawnwell::detail
