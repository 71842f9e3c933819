#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace spawnwell {

/// A checked reference to a pooled object. It goes stale when the object returns and never becomes valid again.
/// To every other pool it is stale from the start.
template <class T>
class Handle {
public:
    constexpr Handle() = default;
    constexpr Handle(std::uint32_t index, std::uint32_t generation) : bits_(std::uint64_t{generation} << 32U | index) {}

    /// Events carry a SlotHandle, which converts to and from the handle of any type.
    template <class U, std::enable_if_t<std::is_void_v<T> != std::is_void_v<U>, int> = 0>
    constexpr Handle(Handle<U> other) : bits_(other.bits()) {}

    /// The inverse of `bits`, for handles in saved games.
    static constexpr Handle from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
    }

    [[nodiscard]] constexpr std::uint32_t index() const { return static_cast<std::uint32_t>(bits_); }
    [[nodiscard]] constexpr std::uint32_t generation() const { return static_cast<std::uint32_t>(bits_ >> 32U); }
    [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

    /// False for the null handle. A stale handle is not null: ask its pool.
    constexpr explicit operator bool() const { return generation() != 0; }

private:
    // One word, so that it stays in one register.
    std::uint64_t bits_ = 0;
};

/// A handle to a slot, whatever object it holds.
using SlotHandle = Handle<void>;

template <class T, class U, std::enable_if_t<std::is_convertible_v<Handle<U>, Handle<T>>, int> = 0>
constexpr bool operator==(Handle<T> left, Handle<U> right) {
    return left.bits() == right.bits();
}

template <class T>
constexpr bool operator<(Handle<T> left, Handle<T> right) {
    return left.bits() < right.bits();
}

} // namespace spawnwell

template <class T>
struct std::hash<spawnwell::Handle<T>> {
    std::size_t operator()(spawnwell::Handle<T> handle) const noexcept {
        return std::hash<std::uint64_t>{}(handle.bits());
    }
};
