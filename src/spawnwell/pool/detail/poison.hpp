#pragma once

#include <algorithm>
#include <cstddef>

#ifndef SPAWNWELL_NO_POISON
#if defined(__SANITIZE_ADDRESS__)
#define SPAWNWELL_DETAIL_POISON
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SPAWNWELL_DETAIL_POISON
#endif
#endif
#endif

#ifdef SPAWNWELL_DETAIL_POISON
#include <sanitizer/asan_interface.h>
#endif

namespace spawnwell::detail {

#ifdef SPAWNWELL_DETAIL_POISON
// AddressSanitizer tracks memory in steps of 8 bytes, so two objects must not share a step.
inline constexpr std::size_t poison_step = 8;
inline void poison(const void* memory, std::size_t bytes) {
    __asan_poison_memory_region(memory, bytes);
}
inline void unpoison(const void* memory, std::size_t bytes) {
    __asan_unpoison_memory_region(memory, bytes);
}
#else
inline constexpr std::size_t poison_step = 1;
inline void poison(const void* /*memory*/, std::size_t /*bytes*/) {}
inline void unpoison(const void* /*memory*/, std::size_t /*bytes*/) {}
#endif

// Raw storage for one object of any of these types.
template <class... Types>
struct alignas((std::max)({poison_step, alignof(Types)...})) Cell {
    std::byte bytes[(std::max)({sizeof(Types)...})];

    void hide() const { poison(this, sizeof(Cell)); }
    void show() const { unpoison(this, sizeof(Cell)); }
};

} // namespace spawnwell::detail
