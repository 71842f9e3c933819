// A game's own SPAWNWELL_ASSERT is the one that is used, even with NDEBUG.

#include <cstdio>
#include <cstdlib>

#define SPAWNWELL_ASSERT(condition, message) ((condition) ? void() : std::exit(std::printf("mine: %s\n", message) < 0))

#include <spawnwell/pool/detail/table_access.hpp>

int main() { // NOLINT(bugprone-exception-escape)
    spawnwell::SlotTable table;
    spawnwell::detail::TableAccess::claim(table, {}, 0, 0);
}
