#pragma once

#include "spawnwell/chapter/detail/report.hpp"
#include "spawnwell/pool/detail/table_access.hpp"
#include "spawnwell/spawn/detail/run/game_inputs.hpp"

#include <set>

namespace spawnwell::detail {

// Brings a table's pools and originals into line with the plan, and leaves alone what the game or another scheduler has
// there. It owns what each PrefabInfo refers to.
class ChapterPools {
public:
    // `self` is this scheduler among the table's watchers.
    ChapterPools(const Plan& plan, SlotTable& table, const SlotWatcher& self, const KnownNames& names,
                 const GameInputs& inputs, const SchedulerOptions& options, Scheduler::Prepare prepare)
        : plan_(plan), table_(table), self_(self), names_(names), inputs_(inputs), options_(options),
          prepare_(std::move(prepare)) {}

    // After `old` was replaced. It runs the game's constructors.
    void follow_plan(const Plan& old, bool is_reload);
    // Starts the peaks and the counts of growth anew.
    void reset_counts();

    [[nodiscard]] std::optional<PoolWish> wish_for(PrefabId prefab) const;
    // Whether this chapter alone decides the pool's size. That includes a pool that only a first use has made.
    [[nodiscard]] bool is_own(PrefabId prefab) const;

    // Whether some prefab had no original from the game when it needed one. The game can still give it.
    [[nodiscard]] bool lacked_originals() const;
    void report(Report& report) const;

private:
    struct PrefabState {
        // A hash of its PrefabInfo.
        std::uint64_t original = 0;
        bool replaced_original = false;
        bool lacked_original = false;
        // A reload removed it while it had monsters, so its original stays for their snapshots.
        bool is_retired = false;
    };

    struct StatsOrder {
        bool operator()(const std::vector<Stat>& a, const std::vector<Stat>& b) const;
    };

    // Calls `visit(wish)` for each other scheduler that has the prefab.
    template <class Visit>
    void for_each_other(PrefabId prefab, Visit visit) const {
        TableAccess::for_each_watcher(table_, [&](const SlotWatcher& watcher) {
            if (const auto wish = &watcher != &self_ ? watcher.wish_for(prefab) : std::nullopt)
                visit(*wish);
        });
    }

    void prepare(PrefabId prefab);
    void size_pool(PrefabId prefab);
    void let_go(PrefabId prefab, bool is_reload);
    void report_sharing(PrefabId prefab, Report& report) const;
    void report_misfits(const SpawnerPlan& spawner, Report& report) const;
    void report_misfits(const SpawnerPlan& spawner, std::span<const PrefabId> pick, Report& report) const;

    const Plan& plan_;
    SlotTable& table_;
    const SlotWatcher& self_;
    const KnownNames& names_;
    const GameInputs& inputs_;
    const SchedulerOptions& options_;
    Scheduler::Prepare prepare_;
    std::vector<PrefabState> prefabs_;
    // Each is kept once and for good, since a game's factory may hold on to its PrefabInfo.
    std::set<std::string, std::less<>> data_;
    std::set<std::vector<Stat>, StatsOrder> stats_;
};

} // namespace spawnwell::detail
