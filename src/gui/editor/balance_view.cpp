#include "gui/editor/balance_view.hpp"

#include "gui/editor/play_settings.hpp"
#include "gui/editor/widgets.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

using analysis::Balance;
using analysis::BalanceRow;
using analysis::Bump;

// In the order of BalanceRow::Figure.
constexpr auto plain_figure_names = std::to_array<std::string_view>({"seconds", "monsters", "escaped", "most alive"});
constexpr float scale_width = 44;
constexpr float numbers_height = 15;
constexpr float escapes_height = 34;

std::size_t highest_among(std::span<const BalanceRow> rows, std::size_t figure, std::size_t from, std::size_t to) {
    std::size_t best = from;
    for (std::size_t row = from; row < std::min(to, rows.size()); ++row)
        best = rows[row].figures[figure].mean > rows[best].figures[figure].mean ? row : best;
    return best;
}

double most_of(const Balance* balance, std::optional<std::size_t> figure) {
    if (balance == nullptr || !figure || balance->rows.empty())
        return 0;
    return balance->rows[highest_among(balance->rows, *figure, 0, SIZE_MAX)].figures[*figure].mean;
}

// Where the bars stand. With more rows than there is room for, a bar is the highest of several.
struct BarLayout {
    BarLayout(Rect plot, std::size_t rows, double most)
        : area(plot), rows_to_a_bar(rows * 3 / static_cast<std::size_t>(std::max(plot.width, 3.F)) + 1),
          bars((rows + rows_to_a_bar - 1) / rows_to_a_bar),
          step(std::min(plot.width / static_cast<float>(std::max<std::size_t>(bars, 1)), 60.F)),
          top(most > 0 ? most : 1) {}

    [[nodiscard]] float left_of(std::size_t bar) const { return area.left + step * static_cast<float>(bar); }
    [[nodiscard]] float y_of(double figure) const {
        return area.bottom() - area.height * static_cast<float>(std::clamp(figure / top, 0.0, 1.0));
    }
    // One past the last row if it has none there.
    [[nodiscard]] std::size_t row_of(std::size_t bar, const Balance& balance, std::size_t figure) const {
        return std::min(highest_among(balance.rows, figure, bar * rows_to_a_bar, (bar + 1) * rows_to_a_bar),
                        balance.rows.size());
    }

    Rect area;
    std::size_t rows_to_a_bar;
    std::size_t bars;
    float step;
    double top;
};

void draw_scale(const BarLayout& layout) {
    const double power = std::pow(10, std::floor(std::log10(layout.top)));
    const double tick = power * (layout.top / power > 5 ? 2 : layout.top / power > 2 ? 1 : 0.5);
    for (int i = 0; i * tick <= layout.top; ++i) {
        const float y = std::floor(layout.y_of(i * tick));
        ui::fill({layout.area.left, y, layout.area.width, 1}, theme::raised);
        ui::write_right({layout.area.left - scale_width, y - 7, scale_width - 4, 14}, short_number(i * tick),
                        theme::dim, true);
    }
}

void draw_ghost(const BarLayout& layout, const Balance& ghost, std::size_t figure) {
    std::optional<float> before;
    for (std::size_t bar = 0; bar < layout.bars && layout.row_of(bar, ghost, figure) < ghost.rows.size(); ++bar) {
        const float y = std::floor(layout.y_of(ghost.rows[layout.row_of(bar, ghost, figure)].figures[figure].mean));
        const Colour colour = theme::white.faded(0.6F);
        ui::fill({layout.left_of(bar), y, layout.step, 1}, colour);
        ui::fill({layout.left_of(bar), std::min(y, before.value_or(y)), 1, std::abs(y - before.value_or(y))}, colour);
        before = y;
    }
}

void draw_escapes(const BarLayout& bars, const Balance& balance) {
    BarLayout layout = bars;
    layout.area = {bars.area.left, bars.area.bottom() + numbers_height, bars.area.width, escapes_height - 12};
    layout.top = std::max(most_of(&balance, BalanceRow::escaped), 1.0);
    ui::write({layout.area.left - scale_width, layout.area.top - 2, scale_width + 8, 14}, "escape", theme::danger,
              true);
    const bool has_room = ui::width_of(short_number(std::ceil(layout.top)), true) + 4 <= layout.step;
    for (std::size_t bar = 0;
         bar < layout.bars && layout.row_of(bar, balance, BalanceRow::escaped) < balance.rows.size(); ++bar) {
        const double escaped =
            balance.rows[layout.row_of(bar, balance, BalanceRow::escaped)].figures[BalanceRow::escaped].mean;
        if (escaped == 0)
            continue;
        const float depth = std::max(layout.area.bottom() - layout.y_of(escaped), 2.F);
        ui::fill({layout.left_of(bar) + 1, layout.area.top, std::max(layout.step - 2, 1.F), depth}, theme::danger);
        const std::string text = short_number(has_room ? std::ceil(escaped) : escaped);
        if (const float width = ui::width_of(text, true); has_room || escaped == layout.top)
            ui::write({layout.left_of(bar) + (layout.step - width) / 2, layout.area.top + depth, width + 2, 12}, text,
                      theme::danger, true);
    }
}

} // namespace

std::string short_number(double number) {
    const double size = std::abs(number);
    if (size >= 1e9)
        return fmt::format("{:.1e}", number);
    if (size >= 1e4)
        return size < 999'500 ? fmt::format("{:.3g}k", number / 1e3) : fmt::format("{:.3g}M", number / 1e6);
    return fmt::format("{:g}", size >= 100 ? std::round(number)
                               : size >= 1 ? std::round(number * 10) / 10
                                           : std::round(number * 100) / 100);
}

std::optional<std::size_t> BalanceView::figure_in(const Balance& balance) const {
    if (plain_figure_)
        return *plain_figure_;
    const bool has_stat = preview_.balance()->figure_of(preview_.stat).has_value();
    return has_stat ? balance.figure_of(preview_.stat) : std::optional<std::size_t>(BalanceRow::spawned);
}

std::string BalanceView::figure_name() const {
    const std::size_t figure = figure_in(*preview_.balance()).value_or(0);
    return figure < BalanceRow::first_stat ? std::string(plain_figure_names[figure]) : preview_.stat;
}

void BalanceView::draw() {
    const Balance* balance = preview_.balance();
    if (balance == nullptr)
        return ui::wrapped(preview_.is_sound() ? "Measuring\u2026"
                                               : "The balance is measured once the errors are mended.",
                           theme::dim);
    choose_figure(*balance);
    draw_play_settings(preview_);
    if (balance->rows.empty())
        return ui::wrapped("No wave is reached.", theme::dim);
    const std::size_t figure = figure_in(*balance).value_or(0);
    draw_verdict(*balance, figure);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, preview_.is_sound() ? 1.F : 0.65F);
    draw_chart(*balance, figure);
    ImGui::PopStyleVar();
}

void BalanceView::choose_figure(const Balance& balance) {
    ImGui::SetNextItemWidth(110);
    const bool is_open = ImGui::BeginCombo("##figure", ui::label(figure_name()).c_str(), ImGuiComboFlags_HeightLarge);
    if (!is_open)
        return ui::tip("What the bars show. A stat is summed over each wave's monsters.");
    for (const std::string& stat : balance.stats) {
        if (const ui::IdScope id(stat); ImGui::Selectable(ui::label(stat).c_str())) {
            preview_.stat = stat;
            plain_figure_.reset();
        }
    }
    ImGui::Separator();
    for (std::size_t figure = 0; figure < plain_figure_names.size(); ++figure) {
        if (ImGui::Selectable(ui::label(plain_figure_names[figure]).c_str()))
            plain_figure_ = static_cast<BalanceRow::Figure>(figure);
    }
    ImGui::EndCombo();
}

// The highest spike, or else the highest bar, as a button that goes there.
void BalanceView::draw_verdict(const Balance& balance, std::size_t figure) {
    std::optional<std::size_t> spike;
    for (std::size_t row = 0; row < balance.rows.size(); ++row) {
        if (bump_at(balance.rows, row, figure) == Bump::spike &&
            (!spike || balance.rows[row].figures[figure].mean > balance.rows[*spike].figures[figure].mean))
            spike = row;
    }
    const std::size_t row = spike.value_or(highest_among(balance.rows, figure, 0, SIZE_MAX));
    ImGui::PushStyleColor(ImGuiCol_Text, ui::ink(spike ? theme::grown : theme::text));
    const bool is_pressed = ui::button(
        fmt::format("{} {} {}", spike ? "Spike in" : "Highest in", balance.is_by_minute ? "minute" : "wave", row + 1));
    ImGui::PopStyleColor();
    ui::tip("Go there. A spike is over 1.5 times both of its neighbours.");
    if (is_pressed)
        go_to(balance, row);
    ImGui::SameLine(0, 8);
    const Rect space = ui::free_area();
    const std::vector<analysis::Spread>& whole = balance.whole.figures;
    ui::write(
        {space.left, space.top, space.width, ui::unit},
        fmt::format("{} of {} escape. {}{}", short_number(whole[BalanceRow::escaped].mean),
                    short_number(whole[BalanceRow::spawned].mean),
                    preview_.is_measuring() ? "Measuring\u2026" : fmt::format("Means of {} runs.", balance.whole.runs),
                    preview_.ghost() != nullptr ? " Line: before." : ""),
        theme::dim, true);
    ImGui::NewLine();
}

void BalanceView::draw_chart(const Balance& balance, std::size_t figure) {
    const Rect space = ui::free_area();
    const bool is_pressed = ImGui::InvisibleButton("chart", {space.width, space.height});
    const Balance* ghost = preview_.ghost() != nullptr && preview_.ghost()->is_by_minute == balance.is_by_minute
                               ? preview_.ghost()
                               : nullptr;
    const std::optional<std::size_t> ghost_figure = ghost != nullptr ? figure_in(*ghost) : std::nullopt;
    const bool has_escapes = balance.whole.figures[BalanceRow::escaped].most > 0;
    const BarLayout layout({space.left + scale_width, space.top + 10, std::max(space.width - scale_width, 1.F),
                            std::max(space.height - 10 - numbers_height - (has_escapes ? escapes_height : 0), 1.F)},
                           std::max(balance.rows.size(), ghost_figure ? ghost->rows.size() : 0),
                           std::max(most_of(&balance, figure), most_of(ghost, ghost_figure)));
    draw_scale(layout);
    const KeyPath& page = session_.page();
    const auto numbered =
        static_cast<std::size_t>(std::ceil(ui::width_of(fmt::format("{} ", balance.rows.size()), true) / layout.step));
    for (std::size_t bar = 0; bar < layout.bars && layout.row_of(bar, balance, figure) < balance.rows.size(); ++bar) {
        const std::size_t row = layout.row_of(bar, balance, figure);
        const Rect column{layout.left_of(bar), space.top, layout.step, space.height};
        const bool is_pointed_at = ImGui::IsItemHovered() && column.contains(ui::point(ImGui::GetMousePos()));
        const bool is_open = !balance.is_by_minute && starts_with(page, {"waves", balance.rows[row].index});
        if (is_open || is_pointed_at)
            ui::fill(column, theme::white.faded(0.08F));
        const Bump bump = bump_at(balance.rows, row, figure);
        const float y = layout.y_of(balance.rows[row].figures[figure].mean);
        ui::fill({column.left + 1, y, std::max(column.width - 2, 1.F), layout.area.bottom() - y},
                 bump == Bump::spike ? theme::grown : theme::accent.faded(bump == Bump::dip ? 0.4F : 0.75F));
        if (const std::string number = fmt::to_string(row + 1); (bar + 1) % numbered == 0)
            ui::write({column.centre().x - ui::width_of(number, true) / 2, layout.area.bottom(), 60, numbers_height},
                      number, is_open ? theme::text : theme::dim, true);
        if (is_pointed_at)
            ui::show_tip(tip_for(balance, figure, row));
        if (is_pointed_at && is_pressed)
            go_to(balance, row);
    }
    if (ghost_figure)
        draw_ghost(layout, *ghost, *ghost_figure);
    if (has_escapes)
        draw_escapes(layout, balance);
}

std::string BalanceView::tip_for(const Balance& balance, std::size_t figure, std::size_t row) const {
    const auto spread = [&](std::size_t which) {
        const auto& [mean, least, most] = balance.rows[row].figures[which];
        return short_number(least) == short_number(most)
                   ? short_number(mean)
                   : fmt::format("{} ({}\u2026{})", short_number(mean), short_number(least), short_number(most));
    };
    const Bump bump = bump_at(balance.rows, row, figure);
    std::string text = fmt::format("{} {}{}\n{}: {}", balance.is_by_minute ? "Minute" : "Wave", row + 1,
                                   bump == Bump::spike ? ", a spike"
                                   : bump == Bump::dip ? ", a dip"
                                                       : "",
                                   printable(figure_name()), spread(figure));
    const Balance* ghost = preview_.ghost();
    if (const auto before = ghost != nullptr && row < ghost->rows.size() ? figure_in(*ghost) : std::nullopt)
        text += fmt::format(", and {} before the last edit", short_number(ghost->rows[row].figures[*before].mean));
    for (std::size_t other = 0; other < BalanceRow::first_stat; ++other)
        text += other != figure ? fmt::format("\n{}: {}", plain_figure_names[other], spread(other)) : "";
    return text;
}

void BalanceView::go_to(const Balance& balance, std::size_t row) {
    if (balance.is_by_minute)
        return preview_.seek(std::chrono::minutes(row));
    if (const KeyPath wave{"waves", balance.rows[row].index}; session_.draft().find(wave) != nullptr)
        session_.show(wave);
    if (const analysis::Charts* charts = preview_.charts(); charts != nullptr && row < charts->run.report.turns.size())
        preview_.seek(charts->run.report.turns[row].start);
}

} // namespace spawnwell::gui
