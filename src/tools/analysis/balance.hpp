#pragma once

#include "tools/sim/play.hpp"

namespace spawnwell::analysis {

struct BalanceOptions {
    // The runs have its seed and those that follow it.
    sim::SimulationOptions simulation = {};
    // If empty, a chapter that can end is played to its end, and any other for an hour.
    std::optional<Time> last = {};
    std::size_t runs = 50;
    // 0 for one on each core. The result is the same for any number.
    std::size_t threads = 0;
    // Called after each run with the number that are done and that there are, from one thread at a time.
    std::function<void(std::size_t, std::size_t)> progress = {};
};

// One figure over the runs.
struct Spread {
    double mean = 0;
    double least = 0;
    double most = 0;
};

// A row's figures. It holds only those that some run has had, since a chapter can have a stat for each of its waves.
struct SparseFigures {
    // Sorted by figure.
    std::vector<std::pair<std::size_t, Spread>> held;

    // All 0 for one that it does not hold.
    [[nodiscard]] const Spread& operator[](std::size_t figure) const;
};

// A turn or a minute.
struct BalanceRow {
    // The places in `figures`. Each stat's sum follows, in the order of `Balance::stats`.
    enum Figure : std::uint8_t { seconds, spawned, escaped, peak_alive, first_stat };

    // A turn's wave, as its place in `Chapter::waves`.
    std::uint32_t index = 0;
    // Those that reached it.
    std::size_t runs = 0;
    SparseFigures figures = {};
};

// The whole chapter, with every figure in its place.
struct BalanceWhole {
    std::size_t runs = 0;
    std::vector<Spread> figures = {};
};

struct Balance {
    // Sorted.
    std::vector<std::string> stats;
    BalanceWhole whole;
    // A row for each turn, or in a chapter without waves for each minute.
    std::vector<BalanceRow> rows;
    bool is_by_minute = false;
    // Whether some run was still going when it was stopped.
    bool was_cut_off = false;
    // The first run that got stuck or met a limit, if any did.
    std::optional<sim::ChapterReport> failure;
    std::size_t failed_run = 0;

    // Its place in a row's figures.
    [[nodiscard]] std::optional<std::size_t> figure_of(std::string_view stat) const;
};

// Plays a sound chapter with many seeds.
Balance measure_balance(const Chapter& chapter, const BalanceOptions& options);

// The names of the stats that a chapter's monsters can have, sorted.
std::vector<std::string> stats_of(const Chapter& chapter);

// A prefab that can appear with no `hp`, if there is one.
const Prefab* prefab_without_hp(const Chapter& chapter);

enum class Bump : std::uint8_t { none, spike, dip };

// A spike is over 1.5 times both of its neighbours, and a dip is under 2/3 of both.
Bump bump_at(std::span<const BalanceRow> rows, std::size_t row, std::size_t figure);

} // namespace spawnwell::analysis
