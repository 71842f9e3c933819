#pragma once

#include "spawnwell/pool/detail/hints.hpp"

#include <utility>

namespace spawnwell::detail {

// Runs an action at the end of the scope unless dismissed. It stands in for try and catch, which -fno-exceptions bans.
template <class Action>
class Guard {
public:
    explicit Guard(Action action) : action_(std::move(action)) {}
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    SPAWNWELL_DETAIL_HOT ~Guard() { // NOLINT(bugprone-exception-escape)
        if (armed_)
            action_();
    }

    void dismiss() { armed_ = false; }

private:
    Action action_;
    bool armed_ = true;
};

} // namespace spawnwell::detail
