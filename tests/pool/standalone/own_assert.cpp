// A game's own SPAWNWELL_ASSERT is the one that is used, even with NDEBUG.

#include <cstdio>
#include <cstdlib>

#define SPAWNWELL_ASSERT(condition, message) ((condition) ? void() : std::exit(std::printf("mine: %s\n", message) < 0))

#include <spawnwell/pool.hpp>

int main() { // NOLINT(bugprone-exception-escape)
    spawnwell::detail::Slab<int>().remove(0);
}
