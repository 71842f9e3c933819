#pragma once

#include <cstddef>

// Linking allocations.cpp replaces operator new with one that counts.

namespace spawnwell::test {

struct Allocations {
    std::size_t calls = 0;
    // Asked for and not yet given back.
    std::size_t bytes = 0;
};

Allocations allocations();

// The allocation after this many fails, and only that one. Gives how many were still to come of the last call's.
// With a negative number none fails, and that is what it gives after the failure.
long fail_allocation_after(long count);

template <class Work>
std::size_t allocations_in(Work work) {
    const std::size_t before = allocations().calls;
    work();
    return allocations().calls - before;
}

} // namespace spawnwell::test
