#pragma once

#include "gui/editor/balance_view.hpp"
#include "gui/editor/timeline.hpp"

namespace spawnwell::gui {

// The tabs under the level: the balance, the timeline over its graphs, and the pools at this moment.
class ChartsView {
public:
    ChartsView(Session& session, Preview& preview)
        : preview_(preview), balance_(session, preview), axis_(preview), timeline_(session, preview, axis_) {}

    void draw();

private:
    enum class Tab : std::uint8_t { balance, timeline, pools };

    void draw_timeline_and_graphs();

    Preview& preview_;
    BalanceView balance_;
    TimeAxis axis_;
    Timeline timeline_;
    Tab tab_ = Tab::balance;
    float timeline_share_ = 0.5F;
};

} // namespace spawnwell::gui
