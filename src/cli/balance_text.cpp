#include "cli/balance_report.hpp"

#include "cli/output.hpp"
#include "cli/run_report.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::cli {

namespace {

using analysis::BalanceRow;

// Of a longer list, the rows between its two ends are left out.
constexpr std::size_t most_rows_shown = 150;
constexpr std::size_t bar_width = 40;

std::string figure_text(double figure) {
    const double size = std::abs(figure);
    return size >= 1e12 || (size > 0 && size < 0.1) ? fmt::format("{:.2g}", figure)
           : size >= 100                            ? fmt::format("{:.0f}", figure)
                                                    : fmt::format("{:g}", std::round(figure * 10) / 10);
}

std::string spread_text(const analysis::Spread& spread) {
    const std::string least = figure_text(spread.least);
    const std::string most = figure_text(spread.most);
    return least == most ? least : fmt::format("{} ({}..{})", figure_text(spread.mean), least, most);
}

template <class Row>
std::string health_rate_text(const analysis::Balance& balance, const Row& row) {
    const auto hp = balance.figure_of("hp");
    const double seconds = row.figures[BalanceRow::seconds].mean;
    return hp && seconds > 0 ? figure_text(row.figures[*hp].mean / seconds) : "-";
}

std::pair<std::size_t, std::string_view> charted_figure(const analysis::Balance& balance, std::string_view name) {
    if (const auto stat = balance.figure_of(name))
        return {*stat, name};
    name = is_own_figure(name) ? name : "spawned";
    return {static_cast<std::size_t>(std::find(own_figures.begin(), own_figures.end(), name) - own_figures.begin()),
            name};
}

std::string bar_of(double figure, double highest) {
    constexpr auto parts =
        std::to_array<std::string_view>({"", "\u258f", "\u258e", "\u258d", "\u258c", "\u258b", "\u258a", "\u2589"});
    const auto eighths = figure > 0 ? static_cast<std::size_t>(std::ceil(figure / highest * bar_width * 8)) : 0;
    std::string bar;
    for (std::size_t i = 0; i < eighths / 8; ++i)
        bar += "\u2588";
    return bar += parts.at(eighths % 8);
}

// Adds `cells(i)` for each row that is shown.
template <class Cells>
void add_rows(Table& table, std::size_t count, Cells cells) {
    for (std::size_t i = 0; i < count; ++i) {
        if (i == most_rows_shown / 2 && count > most_rows_shown + 1) {
            table.add({"...", fmt::format("{} more", count - most_rows_shown)});
            i = count - most_rows_shown / 2;
        }
        table.add(cells(i));
    }
}

std::string figures_table(const Balanced& chapter) {
    const analysis::Balance& balance = chapter.balance;
    const bool has_hp = balance.figure_of("hp").has_value();
    std::vector<std::string> headings{balance.is_by_minute ? "Minute" : "Wave",
                                      balance.is_by_minute ? " " : "Name ",
                                      "Monsters",
                                      "Seconds",
                                      "Escaped",
                                      "Alive"};
    if (has_hp)
        headings.emplace_back("hp/s");
    const std::size_t stats = std::min(balance.stats.size(), most_stat_columns);
    std::copy_n(balance.stats.begin(), stats, std::back_inserter(headings));
    const auto cells = [&](std::string number, std::string_view name, const auto& row) {
        std::vector<std::string> line{std::move(number), std::string(name)};
        for (const std::size_t figure : {BalanceRow::spawned, BalanceRow::seconds, BalanceRow::escaped})
            line.push_back(spread_text(row.figures[figure]));
        line.push_back(figure_text(row.figures[BalanceRow::peak_alive].mean));
        if (has_hp)
            line.push_back(health_rate_text(balance, row));
        for (std::size_t figure = BalanceRow::first_stat; figure < BalanceRow::first_stat + stats; ++figure)
            line.push_back(figure_text(row.figures[figure].mean));
        return line;
    };
    Table table(std::move(headings));
    add_rows(table, balance.rows.size(), [&](std::size_t i) {
        return cells(fmt::to_string(i + 1), chapter.name_of(balance.rows[i]), balance.rows[i]);
    });
    table.add(cells("All", "", balance.whole));
    if (stats == balance.stats.size())
        return table.text();
    return fmt::format("{}  The first {} of {} stats are shown. --stat charts any, and --csv and --json have all.\n",
                       table.text(), stats, balance.stats.size());
}

std::string curve_chart(const Balanced& chapter, std::string_view charted) {
    const std::vector<BalanceRow>& rows = chapter.balance.rows;
    const auto chosen = charted_figure(chapter.balance, charted);
    const auto mean_of = [&chosen](const BalanceRow& row) { return row.figures[chosen.first].mean; };
    const auto highest =
        std::max_element(rows.begin(), rows.end(), [&](auto& a, auto& b) { return mean_of(a) < mean_of(b); });
    const std::string_view unit = chapter.balance.is_by_minute ? "minute" : "wave";
    Table table({chapter.balance.is_by_minute ? "Minute" : "Wave", std::string(chosen.second), " ", " "});
    add_rows(table, rows.size(), [&](std::size_t i) -> std::vector<std::string> {
        const analysis::Bump bump = analysis::bump_at(rows, i, chosen.first);
        return {fmt::to_string(i + 1), spread_text(rows[i].figures[chosen.first]),
                bar_of(mean_of(rows[i]), mean_of(*highest)),
                bump == analysis::Bump::spike ? "\u25b2 spike"
                : bump == analysis::Bump::dip ? "\u25bc dip"
                                              : ""};
    });
    const std::string_view name = chapter.name_of(*highest);
    return fmt::format("{}\n  {} is highest in {} {}{}.\n", table.text(), in_quotes(chosen.second), unit,
                       highest - rows.begin() + 1, name.empty() ? "" : fmt::format(", {}", in_quotes(name)));
}

} // namespace

std::string balance_text(const Balanced& chapter, const sim::SimulationOptions& options, std::string_view charted) {
    const analysis::Balance& balance = chapter.balance;
    std::string text =
        fmt::format("{}: {} from seed {}.\n{}", printable(chapter.chapter->name), count_of(balance.whole.runs, "run"),
                    options.seed, assumed_signals_text(*chapter.chapter, options));
    if (balance.was_cut_off)
        text += "  A run was stopped before the chapter's end. --seconds sets how long they go.\n";
    if (balance.failure)
        text += fmt::format("  With seed {}: {}", options.seed + balance.failed_run, outcome_text(*balance.failure));
    text += fmt::format("\n{}\n", figures_table(chapter));
    return balance.rows.size() > 1 ? text + curve_chart(chapter, charted) + "\n" : text;
}

std::string closing_text(std::span<const Balanced> chapters, std::string_view charted) {
    const auto total_of = [charted](const Balanced& chapter) {
        const auto [figure, name] = charted_figure(chapter.balance, charted);
        return name == charted ? chapter.balance.whole.figures[figure].mean : 0;
    };
    double highest = 0;
    for (const Balanced& chapter : chapters)
        highest = std::max(highest, total_of(chapter));
    Table table({"Chapter ", "Monsters", "Seconds", "Escaped", "hp/s", std::string(charted), " "});
    for (const Balanced& chapter : chapters) {
        const std::vector<analysis::Spread>& figures = chapter.balance.whole.figures;
        table.add({chapter.chapter->name, figure_text(figures[BalanceRow::spawned].mean),
                   figure_text(figures[BalanceRow::seconds].mean), figure_text(figures[BalanceRow::escaped].mean),
                   health_rate_text(chapter.balance, chapter.balance.whole), figure_text(total_of(chapter)),
                   bar_of(total_of(chapter), highest)});
    }
    return "Each figure is a mean, with (least..most) where the runs differ. A stat is summed over the monsters.\n"
           "Alive: the most at once. --stat chooses the chart; --csv and --json have every figure's spread.\n" +
           (chapters.size() > 1 ? fmt::format("\n{}", table.text()) : "");
}

} // namespace spawnwell::cli
