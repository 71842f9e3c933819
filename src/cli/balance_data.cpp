#include "cli/balance_report.hpp"

#include "tools/exchange/text_cell.hpp"

#include <fmt/format.h>

namespace spawnwell::cli {

namespace {

// Both call `visit(stat, spread)`.
template <class Visit>
void for_each_total(const analysis::Balance& balance, const analysis::BalanceWhole& whole, Visit visit) {
    for (std::size_t i = 0; i < balance.stats.size(); ++i)
        visit(balance.stats[i], whole.figures[own_figures.size() + i]);
}

template <class Visit>
void for_each_total(const analysis::Balance& balance, const analysis::BalanceRow& row, Visit visit) {
    if (balance.stats.size() <= most_stat_columns) {
        for (std::size_t i = 0; i < balance.stats.size(); ++i)
            visit(balance.stats[i], row.figures[own_figures.size() + i]);
        return;
    }
    for (const auto& [figure, spread] : std::span(row.figures.held).subspan(own_figures.size()))
        visit(balance.stats[figure - own_figures.size()], spread);
}

template <class Row>
void write_figures(JsonWriter& json, const analysis::Balance& balance, const Row& row, double analysis::Spread::*part) {
    for (std::size_t i = 0; i < own_figures.size(); ++i)
        json.field(own_figures[i], row.figures[i].*part);
    json.key("totals").begin_object();
    for_each_total(balance, row,
                   [&](const std::string& stat, const analysis::Spread& spread) { json.field(stat, spread.*part); });
    json.end_object();
}

template <class Row>
JsonWriter& write_row(JsonWriter& json, const analysis::Balance& balance, const Row& row) {
    write_figures(json.field("runs", row.runs), balance, row, &analysis::Spread::mean);
    write_figures(json.key("least").begin_object(), balance, row, &analysis::Spread::least);
    write_figures(json.end_object().key("most").begin_object(), balance, row, &analysis::Spread::most);
    return json.end_object();
}

// The means come first, since most charts need only those.
constexpr auto spread_parts = std::to_array<std::pair<std::string_view, double analysis::Spread::*>>(
    {{"", &analysis::Spread::mean}, {"least.", &analysis::Spread::least}, {"most.", &analysis::Spread::most}});

std::string csv_figures(const analysis::Balance& balance, const analysis::BalanceRow& row,
                        const std::set<std::string>& stats) {
    std::string cells;
    for (const auto& [prefix, part] : spread_parts) {
        for (std::size_t i = 0; i < own_figures.size(); ++i)
            cells += fmt::format(",{:.12g}", row.figures[i].*part);
        for (const std::string& stat : stats) {
            const auto figure = balance.figure_of(stat);
            cells += figure ? fmt::format(",{:.12g}", row.figures[*figure].*part) : ",";
        }
    }
    return cells;
}

// A line for each of the row's stats, or one if it has none. Each begins with `start`.
std::string csv_lines_by_stat(const analysis::Balance& balance, const analysis::BalanceRow& row,
                              const std::string& start) {
    std::string lines;
    for_each_total(balance, row, [&](const std::string& stat, const analysis::Spread& spread) {
        lines += fmt::format("{},{},{:.12g},{:.12g},{:.12g}", start, exchange::text_cell(stat), spread.mean,
                             spread.least, spread.most);
    });
    return lines.empty() ? start + ",,,," : lines;
}

} // namespace

void write_balance(JsonWriter& json, const Balanced& chapter, std::uint64_t first_seed) {
    const analysis::Balance& balance = chapter.balance;
    write_row(json.begin_object().field("name", chapter.chapter->name), balance, balance.whole);
    json.field("cutOff", balance.was_cut_off);
    if (balance.failure) {
        json.key("failure").begin_object().field("outcome", name_of(balance.failure->ending));
        json.field("seed", first_seed + balance.failed_run).end_object();
    }
    if (balance.is_by_minute)
        json.key("waves").begin_list().end_list();
    json.key(balance.is_by_minute ? "minutes" : "waves").begin_list();
    for (std::size_t i = 0; i < balance.rows.size(); ++i) {
        json.begin_object().field(balance.is_by_minute ? "minute" : "wave", i + 1);
        if (!balance.is_by_minute)
            json.field("name", chapter.name_of(balance.rows[i]));
        write_row(json, balance, balance.rows[i]).end_object();
    }
    json.end_list().end_object();
}

std::string balance_csv(std::span<const Balanced> chapters, const std::set<std::string>& stats) {
    const bool is_by_stat = stats.size() > most_stat_columns;
    const std::set<std::string> columns = is_by_stat ? std::set<std::string>{} : stats;
    std::string table = "chapter,wave,minute,name,runs";
    for (const auto& [prefix, part] : spread_parts) {
        for (const std::string_view figure : own_figures)
            table += fmt::format(",{}{}", prefix, figure);
        for (const std::string& stat : columns)
            table += fmt::format(",{}", exchange::text_cell(fmt::format("{}totals.{}", prefix, stat)));
    }
    if (is_by_stat)
        table += ",stat,total,least.total,most.total";
    for (const Balanced& chapter : chapters) {
        const analysis::Balance& balance = chapter.balance;
        for (std::size_t i = 0; i < balance.rows.size(); ++i) {
            const analysis::BalanceRow& row = balance.rows[i];
            const std::string line =
                fmt::format("\r\n{},{},{},{}{}", exchange::text_cell(chapter.chapter->name),
                            balance.is_by_minute ? fmt::format(",{}", i + 1) : fmt::format("{},", i + 1),
                            exchange::text_cell(chapter.name_of(row)), row.runs, csv_figures(balance, row, columns));
            table += is_by_stat ? csv_lines_by_stat(balance, row, line) : line;
        }
    }
    return fmt::format("{}{}\r\n", exchange::mark_for(table), table);
}

} // namespace spawnwell::cli
