#pragma once

#include "spawnwell/spawn/scheduler.hpp"

#include <algorithm>
#include <map>

namespace spawnwell::sim {

// A player who deals a steady damage a second to the oldest living monster.
class Attacker {
public:
    explicit Attacker(double dps) : dps_(dps) {}

    void reset() {
        living_.clear();
        death_ = Time::max();
    }

    // Must be given every event.
    void take(const Event& event) {
        const std::uint64_t oldest = living_.empty() ? 0 : living_.begin()->first;
        if (const Spawn* spawn = event.spawn())
            living_.emplace(spawn->id, Victim{spawn->monster, spawn->position, spawn->stats.get("hp", 0)});
        else if (const Leave* leave = event.leave())
            living_.erase(leave->id);
        if (living_.empty())
            death_ = Time::max();
        else if (living_.begin()->first != oldest)
            death_ = event.time + std::max(from_seconds(living_.begin()->second.hp / dps_), Time(1));
    }

    // Time::max() if there is none.
    [[nodiscard]] Time next() const { return death_; }

    // Calls `kill(monster, where_it_appeared)`.
    template <class Kill>
    void expire(Time now, Kill kill) {
        if (death_ > now)
            return;
        death_ = Time::max();
        kill(living_.begin()->second.monster, living_.begin()->second.position);
    }

private:
    struct Victim {
        SlotHandle monster;
        Position position;
        double hp = 0;
    };

    double dps_;
    // By id.
    std::map<std::uint64_t, Victim> living_;
    Time death_ = Time::max();
};

} // namespace spawnwell::sim
