#pragma once

#include "gui/editor/preview.hpp"

namespace spawnwell::gui {

// A bar for each wave with its escapes, the curve from before the last edit, and the settings that they are played
// with.
class BalanceView {
public:
    BalanceView(Session& session, Preview& preview) : session_(session), preview_(preview) {}

    void draw();

private:
    // Its place in a row's figures.
    [[nodiscard]] std::optional<std::size_t> figure_in(const analysis::Balance& balance) const;
    [[nodiscard]] std::string figure_name() const;
    void choose_figure(const analysis::Balance& balance);
    void draw_verdict(const analysis::Balance& balance, std::size_t figure);
    void draw_chart(const analysis::Balance& balance, std::size_t figure);
    [[nodiscard]] std::string tip_for(const analysis::Balance& balance, std::size_t figure, std::size_t row) const;
    void go_to(const analysis::Balance& balance, std::size_t row);

    Session& session_;
    Preview& preview_;
    // In place of the preview's stat.
    std::optional<analysis::BalanceRow::Figure> plain_figure_;
};

// Such as 4.5, 1230 or 45.6k.
std::string short_number(double number);

} // namespace spawnwell::gui
