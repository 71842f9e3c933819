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

template <class Work>
std::size_t allocations_in(Work work) {
    const std::size_t before = allocations().calls;
    work();
    return allocations().calls - before;
}

} // namespace spawnwell::test
