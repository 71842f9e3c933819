#pragma once

#include "spawnwell/pool/handle.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

// Tests lower this to reach retirement without two billion pops.
#ifndef SPAWNWELL_DETAIL_LAST_GENERATION
#define SPAWNWELL_DETAIL_LAST_GENERATION 0xFFFFFFFEU
#endif

namespace spawnwell::detail {

inline constexpr std::uint32_t no_index = UINT32_MAX;

// A slot's generation is odd while it is in use. It starts above 1, which is what a null handle asks for.
inline constexpr std::uint32_t first_generation = 2;

// A slot that comes to this generation is never used again.
inline constexpr std::uint32_t last_generation = SPAWNWELL_DETAIL_LAST_GENERATION;

constexpr bool is_in_use(std::uint32_t generation) {
    return (generation & 1U) != 0;
}

// Setting the low bit means that not even a made-up handle can match a free slot.
constexpr bool matches(std::uint32_t generation, SlotHandle handle) {
    return generation == (handle.generation() | 1U);
}

[[noreturn]] inline void abort_on_bad_handle(const char* pool, SlotHandle handle) {
    std::fprintf(stderr, "spawnwell: %s::operator[] was given a %s handle (index %lu, generation %lu); use get()\n",
                 pool, handle ? "stale" : "null", static_cast<unsigned long>(handle.index()),
                 static_cast<unsigned long>(handle.generation()));
    std::abort();
}

template <class T>
T& dereference(T* object, const char* pool, SlotHandle handle) {
    if (object == nullptr) [[unlikely]]
        abort_on_bad_handle(pool, handle);
    return *object;
}

} // namespace spawnwell::detail
