#include "gui/editor/balance_meter.hpp"

#include "tools/analysis/charts.hpp"

namespace spawnwell::gui {

void BalanceMeter::start(std::shared_ptr<const LoadResult> chapter, sim::SimulationOptions settings) {
    chapter_ = std::move(chapter);
    settings_ = std::move(settings);
    measure(1);
}

void BalanceMeter::copy(const BalanceMeter& other) {
    chapter_ = other.chapter_;
    settings_ = other.settings_;
    result_ = other.result_;
    other.is_busy() ? measure(other.runs_asked_) : job_.cancel();
}

void BalanceMeter::clear() {
    job_.cancel();
    chapter_.reset();
    result_.reset();
}

void BalanceMeter::measure(std::size_t count) {
    runs_asked_ = count;
    // One thread, which leaves a core to the window.
    job_.start([chapter = chapter_, settings = settings_, count](const std::atomic<bool>& stop) {
        return analysis::measure_balance(
            **chapter, {.simulation = analysis::Charts::options_for(settings, stop), .runs = count, .threads = 1});
    });
}

bool BalanceMeter::update() {
    std::optional<analysis::Balance> measured = job_.take();
    if (!measured)
        return false;
    result_ = std::make_shared<const analysis::Balance>(std::move(*measured));
    if (runs_asked_ < runs)
        measure(runs);
    return true;
}

} // namespace spawnwell::gui
