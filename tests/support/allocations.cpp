#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace {

std::atomic<std::size_t> calls;
std::atomic<std::size_t> bytes;
thread_local long until_failure = -1;

std::size_t header_for(std::align_val_t alignment) {
    return std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
}

// The size stands before the block, since not every operator delete is told it.
void* take(std::size_t size, std::align_val_t alignment) noexcept {
    if (until_failure >= 0 && until_failure-- == 0)
        return nullptr;
    const std::size_t header = header_for(alignment);
    auto* block = static_cast<std::byte*>(std::aligned_alloc(header, (size + header * 2 - 1) / header * header));
    if (block == nullptr)
        return nullptr;
    std::memcpy(block, &size, sizeof size);
    ++calls;
    bytes += size;
    return block + header;
}

void* take_or_throw(std::size_t size, std::align_val_t alignment) {
    void* memory = take(size, alignment);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void give_back(void* memory, std::align_val_t alignment) noexcept {
    if (memory == nullptr)
        return;
    std::byte* block = static_cast<std::byte*>(memory) - header_for(alignment);
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    bytes -= size;
    std::free(block);
}

} // namespace

spawnwell::test::Allocations spawnwell::test::allocations() {
    return {calls, bytes};
}

long spawnwell::test::fail_allocation_after(long count) {
    return std::exchange(until_failure, count);
}

void* operator new(std::size_t size) {
    return take_or_throw(size, {});
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return take_or_throw(size, alignment);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return take(size, {});
}
void operator delete(void* memory) noexcept {
    give_back(memory, {});
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    give_back(memory, {});
}
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept {
    give_back(memory, {});
}
void operator delete(void* memory, std::align_val_t alignment) noexcept {
    give_back(memory, alignment);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    give_back(memory, alignment);
}
