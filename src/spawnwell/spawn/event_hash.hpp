#pragma once

#include "spawnwell/detail/hash.hpp"
#include "spawnwell/spawn/event.hpp"

#include <string>

namespace spawnwell {

class SlotTable;

/// A fingerprint of a run: its spawns, leaves and turns, with their times, names, positions and stats.
/// It is the same on every platform, and is what `spawnwell run` prints.
class EventHash {
public:
    void add(const Event& event, const SlotTable& table);

    [[nodiscard]] std::uint64_t value() const { return hash_.value(); }
    /// 16 hexadecimal digits.
    [[nodiscard]] std::string text() const;

private:
    detail::Hash hash_;
};

} // namespace spawnwell
