#pragma once

// SPAWNWELL_ASSERT(condition, message) states a precondition. Unless NDEBUG is defined, a broken one prints the message
// and aborts. For its own macro, a game defines it first, or defines SPAWNWELL_CONFIG_HEADER as a header that does.

#ifdef SPAWNWELL_CONFIG_HEADER
#include SPAWNWELL_CONFIG_HEADER
#endif

#include <cstdio>
#include <cstdlib>

namespace spawnwell::detail {

[[noreturn]] inline void fail_assertion(const char* message, const char* file, int line) {
    std::fprintf(stderr, "spawnwell: %s:%d: assertion failed: %s\n", file, line, message);
    std::abort();
}

} // namespace spawnwell::detail

#ifndef SPAWNWELL_ASSERT
#ifdef NDEBUG
#define SPAWNWELL_ASSERT(condition, message) static_cast<void>(sizeof(!(condition)))
#else
#define SPAWNWELL_ASSERT(condition, message)                                                                           \
    ((condition) ? void() : ::spawnwell::detail::fail_assertion(message, __FILE__, __LINE__))
#endif
#endif
