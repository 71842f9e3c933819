#include "gui/editor/graphs.hpp"

#include "gui/editor/widgets.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

constexpr float least_height = 33;
constexpr float column_width = 2;

struct Graph {
    std::string title;
    std::string figures;
    const analysis::Profile& levels;
    std::int64_t peak;
    // Empty for the living.
    std::optional<std::int64_t> size;
    bool has_trouble = false;
};

Graph graph_of(const sim::PoolReport& pool, const analysis::PoolTrace& use) {
    const std::string trouble = pool.counts.grown > 0     ? fmt::format(", grew {}", pool.counts.grown)
                                : pool.tally.skipped > 0  ? fmt::format(", skipped {}", pool.tally.skipped)
                                : pool.tally.recycled > 0 ? fmt::format(", recycled {}", pool.tally.recycled)
                                                          : "";
    return {pool.prefab + "_Pool",
            fmt::format("peak {} of {}{}", use.peak, pool.size, trouble),
            use.in_use,
            use.peak,
            static_cast<std::int64_t>(pool.size),
            !trouble.empty()};
}

void draw_graph(const Graph& graph, Rect area, const TimeAxis& axis, Time end) {
    constexpr float width = TimeAxis::label_width - ui::gap;
    ui::write({area.left + 2, area.centre().y - 15, width, 15}, graph.title);
    ui::write({area.left + 2, area.centre().y + 1, width, 13}, graph.figures,
              graph.has_trouble ? theme::grown : theme::dim, true);
    const std::int64_t size = graph.size.value_or(graph.peak);
    const float floor = area.bottom() - 1;
    const auto height_of = [&](std::int64_t level) {
        return (area.height - 8) * static_cast<float>(level) /
               static_cast<float>(std::max<std::int64_t>({graph.peak, size, 1}));
    };
    // A pool grows whenever its use passes all that it has made so far.
    std::int64_t made =
        std::max(size, axis.time_at(axis.left()) > Time{} ? graph.levels.highest({}, axis.time_at(axis.left())) : 0);
    for (int column = 0; column * static_cast<int>(column_width) < static_cast<int>(axis.right() - axis.left());
         ++column) {
        const float x = axis.left() + static_cast<float>(column) * column_width;
        if (axis.time_at(x) > end)
            break;
        const std::int64_t level = graph.levels.highest(axis.time_at(x), axis.time_at(x + column_width));
        if (level > size)
            ui::fill({x, floor - height_of(level), column_width, height_of(level - size)}, theme::grown.faded(0.85F));
        const float within = height_of(std::min(level, size));
        ui::fill({x, floor - within, column_width, within}, (graph.size ? theme::in_use : theme::accent).faded(0.6F));
        if (level > made)
            ImGui::GetWindowDrawList()->AddTriangleFilled({x - 3, area.top + 1}, {x + 5, area.top + 1},
                                                          {x + 1, area.top + 6}, ui::ink(theme::danger));
        made = std::max(made, level);
    }
    ui::fill({axis.left(), floor, axis.right() - axis.left(), 1}, theme::free_slot);
    for (int dash = 0; graph.size && dash * 8 + 4 < static_cast<int>(axis.right() - axis.left()); ++dash)
        ui::fill({axis.left() + static_cast<float>(dash * 8), std::floor(floor - height_of(size)), 4, 1},
                 theme::text.faded(0.7F));
    if (const float x = ImGui::GetMousePos().x; ImGui::IsItemHovered() && x >= axis.left() && axis.time_at(x) <= end)
        ui::tip(fmt::format("{}{} at {} s{}", graph.levels.highest(axis.time_at(x), axis.time_at(x + 1)),
                            graph.size ? " in use" : " alive", std::round(to_seconds(axis.time_at(x)) * 10) / 10,
                            graph.size ? ".\nThe dashes are the pool's size. A red mark is growth." : ""));
}

} // namespace

void draw_graphs(const analysis::Trace& run, TimeAxis& axis) {
    const std::size_t count = run.pools.size() + 1;
    const float height =
        std::clamp(std::floor(ui::free_area().height / static_cast<float>(count)), least_height, least_height * 2);
    axis.draw_grid();
    ui::visible_rows(count, height, [&](std::size_t place) {
        const Rect area{ui::free_area().left, ui::free_area().top, ui::free_area().width, height};
        ImGui::InvisibleButton("graph", {area.width, height});
        if (place % 2 == 0)
            ui::fill(area, theme::white.faded(0.03F));
        axis.scrub();
        axis.zoom_and_pan();
        const std::int64_t peak = run.report.tally.peak_alive;
        draw_graph(place == 0 ? Graph{"Alive", fmt::format("peak {}", peak), run.alive, peak, {}}
                              : graph_of(run.report.pools[place - 1], run.pools[place - 1]),
                   area, axis, run.report.time);
    });
    axis.draw_playhead();
}

} // namespace spawnwell::gui
