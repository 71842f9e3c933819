#include "tools/analysis/sizing.hpp"

#include "tools/analysis/bounds.hpp"
#include "tools/analysis/demand.hpp"
#include "tools/internals/guard.hpp"
#include "tools/internals/ranges.hpp"

#include <future>
#include <mutex>
#include <thread>

namespace spawnwell::analysis {

namespace {

constexpr std::size_t chart_slices = 256;

// With no objects made ahead, a run costs only what it uses.
Chapter growing_freely(Chapter chapter) {
    chapter.pool_size = 0;
    for (PoolSetting& pool : chapter.pools) {
        pool.when_empty = WhenEmpty::grow;
        pool.size = pool.max = std::nullopt;
    }
    return chapter;
}

// It gives the same in whatever order the runs come.
void add_run(Sizing& sizing, Trace run, std::size_t number) {
    sizing.longest_run = std::max(sizing.longest_run, run.report.time);
    for (std::size_t i = 0; i < run.pools.size(); ++i) {
        PoolSizing& pool = sizing.pools.at(i);
        PoolTrace& use = run.pools[i];
        pool.runs_over += use.peak > pool.size() ? 1U : 0U;
        if (use.peak > pool.use.peak || (use.peak == pool.use.peak && number < pool.peak_run)) {
            std::swap(pool.use, use);
            pool.peak_run = number;
        }
        pool.use.in_use.merge(std::move(use.in_use));
    }
    if (run.report.has_failed() && (!sizing.failure || number < sizing.failed_run)) {
        sizing.failure = std::move(run.report);
        sizing.failed_run = number;
    }
}

void measure(const Chapter& chapter, const SizingOptions& options, Sizing& sizing) {
    std::mutex mutex;
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    const auto work = [&] {
        const Guard stop_the_others([&] { next = options.runs; });
        sim::SimulationOptions simulation = options.simulation;
        for (std::size_t number = next++; number < options.runs && !simulation.is_stopped(); number = next++) {
            simulation.seed = options.simulation.seed + number;
            Trace run = trace(chapter, options.last, simulation, chart_slices);
            const std::scoped_lock lock(mutex);
            add_run(sizing, std::move(run), number);
            if (options.progress)
                options.progress(++done);
        }
    };
    const std::size_t threads = options.threads > 0 ? options.threads : std::thread::hardware_concurrency();
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < std::min(threads, options.runs); ++i)
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers)
        helper.get();
}

// By prefab. A pool that makes spawns wait must hold this many, whatever the runs met.
std::vector<std::int64_t> largest_batches(const PrefabIndex& prefab_index) {
    std::vector<std::int64_t> largest(prefab_index.options.size(), 1);
    ChapterRanges ranges(prefab_index.chapter);
    for_each_spawner(ranges, [&](const Spawner& spawner, const WaveRanges* wave) {
        const SpawnerRanges view(ranges, wave, spawner);
        if (!view.takes_part() || spawner.keep)
            return;
        const std::int64_t picks = std::min(view.batch().high, spawner.budget ? unbounded : view.amount().high);
        for (const auto& [prefab, count] : prefab_index.members(spawner))
            largest[prefab] = std::max(largest[prefab], times(picks, count));
    });
    return largest;
}

// The bound where it costs little more than the peak; else the peak and a quarter, for a slower player.
std::int64_t suggestion(const PoolSizing& pool, std::int64_t largest_batch) {
    const std::int64_t peak = pool.use.peak;
    const std::int64_t bound = pool.bound.value_or(limits::count);
    if (bound <= std::max(peak * 2, peak + 8))
        return std::max(bound, peak);
    // Runs that never met the prefab say nothing against the size that it has.
    if (peak == 0)
        return std::clamp<std::int64_t>(pool.size(), 1, bound);
    const std::int64_t least = pool.options.when_empty == WhenEmpty::wait ? std::min(largest_batch, pool.size()) : 1;
    return std::min(std::max(peak + (peak + 3) / 4, least), bound);
}

} // namespace

std::map<std::string, std::int64_t, std::less<>> Sizing::changes() const {
    std::map<std::string, std::int64_t, std::less<>> sizes;
    for (const PoolSizing& pool : pools) {
        if (!pool.is_unused() && pool.suggested != pool.size())
            sizes[pool.prefab] = pool.suggested;
    }
    return sizes;
}

Sizing size_pools(const Chapter& chapter, const SizingOptions& options) {
    const PrefabIndex prefab_index(chapter);
    const auto bounds = pool_bounds(chapter);
    std::map<std::string_view, std::size_t> prefabs;
    for (std::size_t i = 0; i < chapter.prefabs.size(); ++i) {
        if (prefab_index.has_pool(i))
            prefabs[chapter.prefabs[i].name] = i;
    }
    Sizing sizing;
    for (const auto& [name, i] : prefabs)
        sizing.pools.push_back(
            {std::string(name), prefab_index.options[i], {Profile(chart_slices)}, 0, 0, bounds[i], 0});
    measure(growing_freely(chapter), options, sizing);
    const std::vector<std::int64_t> batches = largest_batches(prefab_index);
    for (PoolSizing& pool : sizing.pools)
        pool.suggested = suggestion(pool, batches[prefabs[pool.prefab]]);
    return sizing;
}

} // namespace spawnwell::analysis
