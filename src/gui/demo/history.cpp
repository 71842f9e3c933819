#include "gui/demo/history.hpp"

namespace spawnwell::gui {

void History::clear() {
    *this = {};
}

void History::pass(Time now, std::int64_t alive) {
    while (now >= start_ + slice_length * std::ssize(slices_)) {
        slices_.push_back({alive_});
        if (slices_.size() > slice_count) {
            slices_.pop_front();
            start_ += slice_length;
        }
    }
    alive_ = alive;
    slices_.back().most_alive = std::max(slices_.back().most_alive, alive);
}

void History::add(const Event& event, std::int64_t alive) {
    pass(event.time, alive);
    if (const Spawn* spawn = event.spawn())
        slices_.back().spawned |= bit_of(spawn->prefab);
    else if (const TurnStart* turn = event.turn_start())
        slices_.back().wave = turn->wave;
}

} // namespace spawnwell::gui
