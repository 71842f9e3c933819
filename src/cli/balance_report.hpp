#pragma once

#include "cli/json_writer.hpp"
#include "tools/analysis/balance.hpp"

#include <array>
#include <set>

namespace spawnwell::cli {

struct Balanced {
    const Chapter* chapter = nullptr;
    analysis::Balance balance;

    [[nodiscard]] std::string_view name_of(const analysis::BalanceRow& row) const {
        return balance.is_by_minute ? "" : std::string_view(chapter->waves[row.index].name);
    }
};

// In the order of BalanceRow::Figure.
inline constexpr auto own_figures = std::to_array<std::string_view>({"seconds", "spawned", "escaped", "peakAlive"});

// With more stats than this, they no longer have a column each, and a row lists only those that its monsters have.
inline constexpr std::size_t most_stat_columns = 100;

inline bool is_own_figure(std::string_view name) {
    return std::find(own_figures.begin(), own_figures.end(), name) != own_figures.end();
}

// balance_text.cpp. `charted` is a stat or one of `own_figures`. A chapter that lacks it charts "spawned".

std::string balance_text(const Balanced& chapter, const sim::SimulationOptions& options, std::string_view charted);
// The chapters side by side, if there are several, and how to read the figures.
std::string closing_text(std::span<const Balanced> chapters, std::string_view charted);

// balance_data.cpp

void write_balance(JsonWriter& json, const Balanced& chapter, std::uint64_t first_seed);
std::string balance_csv(std::span<const Balanced> chapters, const std::set<std::string>& stats);

} // namespace spawnwell::cli
