#pragma once

#include "spawnwell/chapter/load.hpp"
#include "tools/analysis/background.hpp"
#include "tools/analysis/balance.hpp"

namespace spawnwell::gui {

// A chapter's balance, measured on another thread: in one run for a quick answer, and then over several seeds.
class BalanceMeter {
public:
    static constexpr std::size_t runs = 10;

    // The old result stays until the new one is there.
    void start(std::shared_ptr<const LoadResult> chapter, sim::SimulationOptions settings);
    // Takes over another's chapter, with its result or its work.
    void copy(const BalanceMeter& other);
    void clear();
    // True if there is a new result.
    bool update();

    // Null while there is none.
    [[nodiscard]] const analysis::Balance* result() const { return result_.get(); }
    [[nodiscard]] const std::shared_ptr<const LoadResult>& chapter() const { return chapter_; }
    [[nodiscard]] bool is_busy() const { return job_.is_busy(); }

private:
    void measure(std::size_t count);

    std::shared_ptr<const LoadResult> chapter_;
    sim::SimulationOptions settings_;
    std::shared_ptr<const analysis::Balance> result_;
    std::size_t runs_asked_ = 0;
    analysis::Background<analysis::Balance> job_;
};

} // namespace spawnwell::gui
