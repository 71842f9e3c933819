#pragma once

#include "spawnwell/spawn/scheduler.hpp"

#include <deque>

namespace spawnwell::gui {

// The last minute of a chapter, for the timeline.
class History {
public:
    static constexpr Time slice_length = std::chrono::milliseconds(250);
    static constexpr std::size_t slice_count = 240;

    struct Slice {
        std::int64_t most_alive = 0;
        // The wave that started in it, or 0.
        std::uint32_t wave = 0;
        // Bit n is set if the prefab with the id n spawned, counted modulo 64.
        std::uint64_t spawned = 0;
    };

    void clear();
    void pass(Time now, std::int64_t alive);
    void add(const Event& event, std::int64_t alive);

    [[nodiscard]] const std::deque<Slice>& slices() const { return slices_; }
    [[nodiscard]] Time start() const { return start_; }

    static std::uint64_t bit_of(PrefabId prefab) { return std::uint64_t{1} << prefab.index() % 64; }

private:
    std::deque<Slice> slices_{1};
    Time start_{};
    std::int64_t alive_ = 0;
};

} // namespace spawnwell::gui
