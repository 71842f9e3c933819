#pragma once

#include "spawnwell/chapter/detail/values/evaluate.hpp"

namespace spawnwell::detail {

// How far a running chapter has come. All of the scheduler's parts share it.
struct Clock {
    Time now{};
    // Everything before this is to be played.
    Time target{};
    // While it is settled, nothing is due or unread before this. It is not saved.
    Time idle_until{};
    std::int64_t carried_picoseconds = 0;
    bool paused = false;
    // Whether any of the first instant has been played.
    bool has_begun = false;
    // Whether this instant may have more to do. Whatever changes the state sets it.
    bool unsettled = false;
    // Numbers what happens within an instant, so that ties keep their order.
    std::uint64_t serial = 0;
    // The latest turn's, or 0 before the first.
    std::uint32_t wave_number = 0;
    // How often the game has asked for spawns or spots in this chapter. Each time has a random stream of its own.
    std::uint64_t requests = 0;
    // Once the chapter has ended `now` stands still, and this runs on for the timed objects.
    Time after_end{};

    [[nodiscard]] Time for_objects() const { return std::max(now, after_end); }

    // Moves the target. A negative or non-finite time counts as none.
    void add(double microseconds) {
        if (paused || !(microseconds > 0) || !std::isfinite(microseconds))
            return;
        constexpr std::int64_t picoseconds = 1'000'000;
        const double capped = std::min(microseconds, static_cast<double>(endless_time));
        const auto whole = static_cast<std::int64_t>(capped);
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
        carried_picoseconds += static_cast<std::int64_t>((capped - static_cast<double>(whole)) * picoseconds + 0.5);
        target = std::min(target + Time(whole + carried_picoseconds / picoseconds), Time(endless_time));
        carried_picoseconds %= picoseconds;
    }

    // Goes to the start of a chapter. A pause holds.
    void rewind() { *this = {.paused = paused, .unsettled = unsettled, .serial = serial}; }
};

} // namespace spawnwell::detail
