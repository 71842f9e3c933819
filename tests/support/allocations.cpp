#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

namespace {

std::atomic<std::size_t> calls;
std::atomic<std::size_t> bytes;
thread_local long until_failure = -1;

// It stands just before the memory, since not every operator delete is told the size.
struct Header {
    void* block;
    std::size_t size;
};

void* take(std::size_t size, std::align_val_t wanted) noexcept {
    if (until_failure >= 0 && until_failure-- == 0)
        return nullptr;
    const std::size_t alignment = std::max(static_cast<std::size_t>(wanted), alignof(std::max_align_t));
    // malloc gives the usual alignment already, so a usual block ends where AddressSanitizer expects it to.
    static_assert(sizeof(Header) % alignof(std::max_align_t) == 0);
    std::size_t space = size + alignment - alignof(std::max_align_t);
    const Header header{std::malloc(sizeof(Header) + space), size};
    if (header.block == nullptr)
        return nullptr;
    void* memory = static_cast<Header*>(header.block) + 1;
    std::align(alignment, size, memory, space);
    std::memcpy(static_cast<Header*>(memory) - 1, &header, sizeof header);
    ++calls;
    bytes += size;
    return memory;
}

void* take_or_throw(std::size_t size, std::align_val_t alignment) {
    void* memory = take(size, alignment);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void give_back(void* memory) noexcept {
    if (memory == nullptr)
        return;
    Header header{};
    std::memcpy(&header, static_cast<Header*>(memory) - 1, sizeof header);
    bytes -= header.size;
    std::free(header.block);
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
    give_back(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    give_back(memory);
}
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept {
    give_back(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    give_back(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    give_back(memory);
}
