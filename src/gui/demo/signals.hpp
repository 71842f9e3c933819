#pragma once

#include "tools/sim/simulation.hpp"

namespace spawnwell::gui {

// Raises a chapter's signals as a game would. With a player, a point is a room: walking in raises the signals of the
// spawners there, and restarts them if they are all dead. Any other awaited signal comes by itself after a while.
class Signals {
public:
    static constexpr Time patience = std::chrono::seconds(4);

    // Those that `timed` names are left to their times.
    void reset(const Chapter& chapter, std::span<const sim::TimedSignal> timed);

    // Gives a line to show if it raised or restarted anything.
    std::optional<std::string> update(sim::Battle& battle);

    [[nodiscard]] std::span<const std::string> names() const { return names_; }
    [[nodiscard]] std::span<const std::string> awaited() const { return awaited_; }

private:
    void find_awaited(const Scheduler& scheduler);
    static std::optional<std::string> enter(Scheduler& scheduler, const Point& room);

    std::vector<std::string> names_;
    std::vector<std::string> left_alone_;
    std::vector<std::string> awaited_;
    std::vector<bool> is_inside_;
    std::optional<std::string> coming_;
    Time coming_at_{};
};

} // namespace spawnwell::gui
