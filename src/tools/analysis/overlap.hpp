#pragma once

#include "spawnwell/chapter/chapter.hpp"

#include <span>

namespace spawnwell::analysis {

// Knows which spawners of one list can have monsters at the same time, as far as `afterDead` rules it out.
class Overlap {
public:
    struct Weight {
        std::size_t spawner;
        std::int64_t amount;
    };

    explicit Overlap(std::span<const Spawner> spawners);

    // The heaviest set of spawners that can overlap. Once `effort` is used up the answer may be higher, never lower.
    std::int64_t most(std::span<const Weight> weights, std::int64_t& effort);

private:
    // Each is followed by its way back, at the odd place.
    struct Edge {
        std::size_t to;
        std::int64_t capacity;
    };

    void connect(std::size_t from, std::size_t to);
    std::int64_t hand_on(std::size_t from, std::int64_t amount, std::int64_t& effort);

    std::vector<Edge> edges_;
    std::vector<std::vector<std::size_t>> leaving_;
    // What each spawner's start can still take.
    std::vector<std::int64_t> wanted_;
    std::vector<std::size_t> reached_by_;
    std::vector<std::size_t> used_;
};

} // namespace spawnwell::analysis
