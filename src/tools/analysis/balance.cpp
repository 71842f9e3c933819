#include "tools/analysis/balance.hpp"

#include "tools/analysis/parallel.hpp"
#include "tools/analysis/whole_run.hpp"
#include "tools/internals/ranges.hpp"

#include <array>
#include <map>
#include <mutex>
#include <set>

namespace spawnwell::analysis {

namespace {

constexpr Time a_minute = std::chrono::minutes(1);

// One row of one run.
struct Figures {
    std::array<double, BalanceRow::first_stat> own{};
    // The sums of the stats that it has, by figure.
    std::map<std::size_t, double> stats;

    double& operator[](BalanceRow::Figure figure) { return own.at(figure); }
};

// The figures of one run.
class Tallying {
public:
    Tallying(const Chapter& chapter, const Balance& balance, Time last, const sim::SimulationOptions& options)
        : whole(BalanceRow::first_stat + balance.stats.size()), balance_(&balance), last_(last) {
        report =
            sim::play(chapter, last, options, [this](const Event& event, const Scheduler& /*from*/) { take(event); });
        finish();
    }

    std::vector<double> whole;
    std::vector<Figures> rows;
    sim::ChapterReport report;

private:
    void add_row() {
        rows.emplace_back()[BalanceRow::peak_alive] = alive_;
        is_last_row_open_ = true;
    }

    void reach_minute(Time time) {
        // What happens at the very end belongs to the minute that ends then.
        while (std::ssize(rows) <= std::max(std::min(time, last_ - Time(1)), Time{}) / a_minute)
            add_row();
    }

    Figures* row_for(std::uint32_t wave) {
        return balance_->is_by_minute ? &rows.back() : wave > 0 ? &rows[wave - 1] : nullptr;
    }

    void take(const Event& event) {
        if (balance_->is_by_minute)
            reach_minute(event.time);
        if (const Spawn* spawn = event.spawn()) {
            ++alive_;
            if (is_last_row_open_)
                rows.back()[BalanceRow::peak_alive] = std::max(rows.back()[BalanceRow::peak_alive], alive_);
            add_spawn(*spawn, row_for(spawn->wave));
        } else if (const Leave* leave = event.leave()) {
            --alive_;
            if (Figures* row = row_for(leave->wave); row != nullptr && leave->reason == Reason::escaped)
                ++(*row)[BalanceRow::escaped];
        } else if (event.turn_start() != nullptr) {
            add_row();
        } else if (event.turn_end() != nullptr) {
            is_last_row_open_ = false;
        }
    }

    void add_spawn(const Spawn& spawn, Figures* row) {
        if (row != nullptr)
            ++(*row)[BalanceRow::spawned];
        for (const Stat& stat : spawn.stats) {
            figures_by_id_.resize(std::max<std::size_t>(figures_by_id_.size(), stat.id.index() + 1));
            std::size_t& figure = figures_by_id_[stat.id.index()];
            if (figure == 0)
                figure = balance_->figure_of(spawn.stats.name(stat.id)).value();
            whole[figure] += stat.value;
            if (row != nullptr)
                row->stats[figure] += stat.value;
        }
    }

    void finish() {
        whole[BalanceRow::seconds] = to_seconds(report.time);
        whole[BalanceRow::spawned] = static_cast<double>(report.tally.spawned);
        whole[BalanceRow::escaped] = static_cast<double>(report.tally.escaped);
        whole[BalanceRow::peak_alive] = static_cast<double>(report.tally.peak_alive);
        for (std::size_t i = 0; i < report.turns.size(); ++i) {
            const sim::TurnReport& turn = report.turns[i];
            rows[i][BalanceRow::seconds] = to_seconds(std::max(turn.end.value_or(report.time) - turn.start, Time{}));
        }
        if (!balance_->is_by_minute)
            return;
        reach_minute(report.time - Time(1));
        for (std::size_t i = 0; i < rows.size(); ++i)
            rows[i][BalanceRow::seconds] = std::clamp(to_seconds(report.time) - static_cast<double>(i) * 60, 0., 60.);
        Figures& end = rows.back();
        if (rows.size() > 1 && end[BalanceRow::seconds] + end[BalanceRow::spawned] + end[BalanceRow::escaped] == 0)
            rows.pop_back();
    }

    const Balance* balance_;
    Time last_;
    std::vector<std::size_t> figures_by_id_;
    double alive_ = 0;
    bool is_last_row_open_ = false;
};

// A running mean stays exact where all runs agree. `runs` counts this one.
void add_figure(Spread& spread, double measured, std::size_t runs) {
    const double figure = std::isnan(measured) ? 0 : std::clamp(measured, -1e300, 1e300);
    spread.mean += (figure - spread.mean) / static_cast<double>(runs);
    spread.least = runs == 1 ? figure : std::min(spread.least, figure);
    spread.most = runs == 1 ? figure : std::max(spread.most, figure);
}

// A figure that only one of the two has is 0 in the other.
void add_figures(BalanceRow& row, const Figures& figures) {
    ++row.runs;
    SparseFigures merged;
    auto old = row.figures.held.begin();
    const auto add_those_before = [&](std::size_t figure) {
        for (; old != row.figures.held.end() && old->first < figure; ++old)
            add_figure(merged.held.emplace_back(*old).second, 0, row.runs);
    };
    const auto add = [&](std::size_t figure, double measured) {
        add_those_before(figure);
        const bool is_held = old != row.figures.held.end() && old->first == figure;
        add_figure(merged.held.emplace_back(figure, is_held ? (old++)->second : Spread{}).second, measured, row.runs);
    };
    merged.held.reserve(std::max(row.figures.held.size(), figures.own.size() + figures.stats.size()));
    for (std::size_t figure = 0; figure < figures.own.size(); ++figure)
        add(figure, figures.own.at(figure));
    for (const auto& [figure, sum] : figures.stats)
        add(figure, sum);
    add_those_before(SIZE_MAX);
    row.figures = std::move(merged);
}

void add_tallying(Balance& balance, Tallying& run) {
    balance.rows.resize(std::max(balance.rows.size(), run.rows.size()));
    for (std::size_t i = 0; i < run.rows.size(); ++i) {
        add_figures(balance.rows[i], run.rows[i]);
        balance.rows[i].index = balance.is_by_minute ? 0 : run.report.turns[i].index;
    }
    balance.was_cut_off = balance.was_cut_off || run.report.ending == sim::Ending::running;
    if (run.report.has_failed() && !balance.failure) {
        balance.failure = std::move(run.report);
        balance.failed_run = balance.whole.runs;
    }
    ++balance.whole.runs;
    balance.whole.figures.resize(run.whole.size());
    for (std::size_t i = 0; i < run.whole.size(); ++i)
        add_figure(balance.whole.figures[i], run.whole[i], balance.whole.runs);
}

} // namespace

const Spread& SparseFigures::operator[](std::size_t figure) const {
    static constexpr Spread nothing;
    const auto found =
        std::partition_point(held.begin(), held.end(), [figure](const auto& one) { return one.first < figure; });
    return found != held.end() && found->first == figure ? found->second : nothing;
}

std::optional<std::size_t> Balance::figure_of(std::string_view stat) const {
    const auto found = std::lower_bound(stats.begin(), stats.end(), stat);
    if (found == stats.end() || *found != stat)
        return {};
    return BalanceRow::first_stat + static_cast<std::size_t>(found - stats.begin());
}

std::vector<std::string> stats_of(const Chapter& chapter) {
    std::set<std::string> names;
    const auto add = [&names](const std::vector<NamedValue>& stats) {
        for (const NamedValue& stat : stats)
            names.insert(stat.key.name);
    };
    for (const Prefab& prefab : chapter.prefabs)
        add(prefab.stats);
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* /*wave*/) { add(spawner.stats); });
    return {names.begin(), names.end()};
}

const Prefab* prefab_without_hp(const Chapter& chapter) {
    const PrefabIndex prefab_index(chapter);
    const auto has_hp = [](const std::vector<NamedValue>& stats) {
        return std::any_of(stats.begin(), stats.end(), [](const NamedValue& stat) { return stat.key.name == "hp"; });
    };
    const Prefab* found = nullptr;
    const auto consider = [&](std::size_t prefab) {
        if (found == nullptr && !has_hp(chapter.prefabs[prefab].stats))
            found = &chapter.prefabs[prefab];
    };
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* /*wave*/) {
        if (!has_hp(spawner.stats))
            prefab_index.for_each_prefab(spawner, consider);
    });
    for (std::size_t prefab = 0; prefab < chapter.prefabs.size(); ++prefab) {
        if (prefab_index.can_spawn[prefab])
            std::for_each(prefab_index.children[prefab].begin(), prefab_index.children[prefab].end(), consider);
    }
    return found;
}

Balance measure_balance(const Chapter& chapter, const BalanceOptions& options) {
    Balance balance;
    balance.stats = stats_of(chapter);
    balance.is_by_minute = chapter.waves.empty();
    sim::SimulationOptions common = options.simulation;
    const Time last = options.last ? *options.last : plan_whole_run(chapter, common);

    // Sums of fractions depend on their order, so a run waits here for those before it.
    std::map<std::size_t, Tallying> waiting;
    std::mutex mutex;
    in_parallel(options.runs, options.threads, [&](std::size_t number) {
        sim::SimulationOptions simulation = common;
        simulation.seed += number;
        Tallying run(chapter, balance, last, simulation);
        const std::scoped_lock lock(mutex);
        waiting.emplace(number, std::move(run));
        while (auto next = waiting.extract(balance.whole.runs))
            add_tallying(balance, next.mapped());
        if (options.progress)
            options.progress(balance.whole.runs + waiting.size(), options.runs);
        return !common.is_stopped();
    });
    return balance;
}

Bump bump_at(std::span<const BalanceRow> rows, std::size_t row, std::size_t figure) {
    if (row == 0 || row + 1 >= rows.size())
        return Bump::none;
    const double own = rows[row].figures[figure].mean;
    const auto [low, high] = std::minmax(rows[row - 1].figures[figure].mean, rows[row + 1].figures[figure].mean);
    return own > high * 1.5 ? Bump::spike : own * 1.5 < low ? Bump::dip : Bump::none;
}

} // namespace spawnwell::analysis
