#include "spawnwell/spawn/detail/run/chapter_pools.hpp"

#include "spawnwell/chapter/detail/spawner_names.hpp"

#include <bit>

namespace spawnwell::detail {

namespace {

// The pool in which more fits wins, so that neither chapter gets stuck.
PoolWish larger_of(PoolWish a, const PoolWish& b) {
    const std::size_t size = std::max(a.has_pool ? a.options.size : 0, b.has_pool ? b.options.size : 0);
    if (std::pair(a.options.limit(), a.has_pool) < std::pair(b.options.limit(), b.has_pool))
        a = b;
    a.options.size = a.has_pool ? size : a.options.size;
    return a;
}

std::string describe(const PoolOptions& pool) {
    if (!pool.poolable)
        return "no pool";
    constexpr std::array<std::string_view, 4> policies{"grows", "waits", "skips", "recycles"};
    const bool has_max = pool.when_empty == WhenEmpty::grow && pool.max != PoolOptions::unlimited;
    return join("a pool of ", pool.size, " that ", policies.at(static_cast<std::size_t>(pool.when_empty)),
                has_max ? join(" to ", pool.max) : "");
}

} // namespace

bool ChapterPools::StatsOrder::operator()(const std::vector<Stat>& a, const std::vector<Stat>& b) const {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), [](const Stat& x, const Stat& y) {
        return std::pair(x.id, x.value) < std::pair(y.id, y.value);
    });
}

void ChapterPools::follow_plan(const Plan& old, bool is_reload) {
    prefabs_.resize(std::max(prefabs_.size(), plan_.prefabs.size()));
    for (std::size_t i = 0; i < plan_.prefabs.size(); ++i) {
        const PrefabId prefab(i);
        if (!plan_.has(prefab)) {
            if (options_.sizes_pools && (old.has(prefab) || prefabs_[i].is_retired))
                let_go(prefab, is_reload);
            continue;
        }
        const PrefabPlan& own = plan_.prefabs[i];
        const bool had_original = TableAccess::can_make(table_, prefab);
        const bool is_only_others = !own.is_used && TableAccess::user_count(table_, prefab) > 0;
        if (!had_original || (options_.sizes_pools && !is_only_others))
            prepare(prefab);
        prefabs_[i].is_retired = false;
        prefabs_[i].lacked_original = options_.sizes_pools ? !TableAccess::can_make(table_, prefab)
                                                           : !had_original || prefabs_[i].lacked_original;
        // An edit elsewhere in the file must not shrink a pool that has grown.
        const bool is_unchanged = is_reload && old.has(prefab) && old.prefabs[i].options == own.options &&
                                  old.prefabs[i].has_pool == own.has_pool;
        if (options_.sizes_pools && !is_unchanged)
            size_pool(prefab);
    }
}

void ChapterPools::prepare(PrefabId prefab) {
    if (!prepare_)
        return;
    const PrefabPlan& own = plan_.prefabs[prefab.index()];
    Hash hash;
    hash.add(own.source->data);
    std::vector<Stat> stats;
    for (const StatPlan& stat : own.stats) {
        stats.push_back({stat.id, stat.typical(inputs_.variables())});
        hash.add(names_.stats.name(stat.id)).add(std::bit_cast<std::uint64_t>(stats.back().value));
    }
    PrefabState& state = prefabs_[prefab.index()];
    state.original = hash.value();
    const std::uint32_t changes = TableAccess::original_changes(table_, prefab);
    prepare_({prefab,
              table_.name(prefab),
              {*stats_.insert(std::move(stats)).first, names_.stats},
              *data_.insert(own.source->data).first});
    state.replaced_original = TableAccess::original_changes(table_, prefab) != changes;
    if (state.replaced_original)
        TableAccess::mark_chapters_original(table_, prefab);
}

void ChapterPools::size_pool(PrefabId prefab) {
    std::optional<PoolWish> wish = wish_for(prefab);
    bool has_other_users = false;
    for_each_other(prefab, [&](const PoolWish& other) {
        has_other_users = has_other_users || other.is_used;
        if (other.is_used && other.sizes_pool)
            wish = wish && wish->is_used ? larger_of(*wish, other) : other;
    });
    if (has_other_users && !(wish && wish->is_used))
        return;
    PoolOptions options = wish ? wish->options : PoolOptions{};
    options.warm_up = wish ? options_.warm_up : options.warm_up;
    if (wish && wish->has_pool)
        table_.create_pool(prefab, options);
    else
        TableAccess::remove_pool(table_, prefab, options);
}

void ChapterPools::let_go(PrefabId prefab, bool is_reload) {
    size_pool(prefab);
    bool is_needed = TableAccess::has_games_original(table_, prefab);
    for_each_other(prefab, [&](const PoolWish& /*other*/) { is_needed = true; });
    prefabs_[prefab.index()] = {.is_retired = !is_needed && is_reload && table_.counts(prefab).active > 0};
    if (!is_needed && !prefabs_[prefab.index()].is_retired)
        TableAccess::forget_original(table_, prefab);
}

void ChapterPools::reset_counts() {
    for (std::size_t i = 0; i < plan_.prefabs.size(); ++i) {
        const PrefabId prefab(i);
        if (plan_.has(prefab) && TableAccess::user_count(table_, prefab) == (plan_.prefabs[i].is_used ? 1U : 0U))
            TableAccess::reset_counts(table_, prefab);
    }
}

std::optional<PoolWish> ChapterPools::wish_for(PrefabId prefab) const {
    if (!plan_.has(prefab))
        return {};
    const PrefabPlan& own = plan_.prefabs[prefab.index()];
    return PoolWish{own.is_used, options_.sizes_pools, own.has_pool, own.options,
                    prefab.index() < prefabs_.size() ? prefabs_[prefab.index()].original : 0};
}

bool ChapterPools::is_own(PrefabId prefab) const {
    if (!options_.sizes_pools || !plan_.has(prefab))
        return false;
    const PrefabPlan& own = plan_.prefabs[prefab.index()];
    if (own.is_used)
        return TableAccess::user_count(table_, prefab) == 1;
    PoolOptions options = own.options;
    options.warm_up = options_.warm_up;
    return TableAccess::user_count(table_, prefab) == 0 && !TableAccess::has_games_original(table_, prefab) &&
           table_.options(prefab) == options;
}

bool ChapterPools::lacked_originals() const {
    return std::any_of(prefabs_.begin(), prefabs_.end(), [](const PrefabState& one) { return one.lacked_original; });
}

void ChapterPools::report(Report& report) const {
    for (std::size_t i = 0; i < std::min(plan_.prefabs.size(), prefabs_.size()); ++i) {
        const PrefabId prefab(i);
        if (!plan_.has(prefab) || !plan_.prefabs[i].is_used)
            continue;
        const std::string name = in_quotes(table_.name(prefab));
        if (prefabs_[i].lacked_original && !TableAccess::has_games_original(table_, prefab)) {
            const bool has_objects = TableAccess::can_make(table_, prefab);
            report.add(Code::option_ignored, plan_.prefabs[i].source->place,
                       has_objects ? join("sizes_pools is false, but the game has made no pool for ", name,
                                          ", so it gets a default one")
                                   : join("the pools have no original for ", name, ", so its monsters have no objects"),
                       join("Call create_pool for ", name, " first."));
        }
        if (options_.sizes_pools)
            report_sharing(prefab, report);
    }
    if (options_.sizes_pools)
        return;
    if (options_.warm_up == WarmUp::later)
        report.add(Code::option_ignored, {}, "warm_up has no effect, since sizes_pools is false",
                   "Give it to create_pool.");
    for (const SpawnerPlan& spawner : plan_.spawners)
        report_misfits(spawner, report);
}

void ChapterPools::report_sharing(PrefabId prefab, Report& report) const {
    const PrefabPlan& own = plan_.prefabs[prefab.index()];
    const PrefabState& state = prefabs_[prefab.index()];
    const std::string name = in_quotes(table_.name(prefab));
    for_each_other(prefab, [&](const PoolWish& other) {
        if (other.is_used && other.sizes_pool && other.options != own.options && (own.has_pool || other.has_pool)) {
            report.add(Code::shared_pool, own.source->place,
                       join("this chapter gives ", name, " ", describe(own.options),
                            ", and another on the same pools gives it ", describe(other.options), "; they share ",
                            describe(table_.options(prefab))),
                       "Give both chapters the same entry in \"pools\".");
        }
        if (other.is_used && state.replaced_original && other.original != 0 && other.original != state.original) {
            report.add(Code::shared_pool, own.source->place,
                       join("another chapter on the same pools gives ", name,
                            " other stats or data; both get this one's original"),
                       "Read the stats from each spawn, or give the two prefabs different names.");
        }
    });
}

// A batch is cut to fit the game's pools, but a squad or a single monster cannot be.
void ChapterPools::report_misfits(const SpawnerPlan& spawner, Report& report) const {
    for (const Choice& choice : spawner.choices)
        report_misfits(spawner, choice.members(), report);
}

void ChapterPools::report_misfits(const SpawnerPlan& spawner, std::span<const PrefabId> pick, Report& report) const {
    std::map<PrefabId, std::size_t> needs;
    for (const PrefabId prefab : pick) {
        const PoolOptions pool = table_.options(prefab);
        const bool can_go_without =
            !spawner.source->keep &&
            (pool.when_empty == WhenEmpty::skip || (pool.when_empty == WhenEmpty::recycle && pool.limit() > 0));
        if (++needs[prefab] == pool.limit() + 1 && !can_go_without) {
            report.add(Code::option_ignored, spawner.source->place,
                       join(label_of(*spawner.source), " can never spawn ", in_quotes(table_.name(prefab)),
                            ", since sizes_pools is false and the game's pool holds only ", pool.limit()));
        }
    }
}

} // namespace spawnwell::detail
