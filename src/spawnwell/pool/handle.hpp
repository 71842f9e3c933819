#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace spawnwell {

/// A checked reference to a pooled object. It goes stale when the object returns and never becomes valid again.
template <class T>
class Handle {
public:
    constexpr Handle() = default;
    constexpr Handle(std::uint32_t index, std::uint32_t generation) : index_(index), generation_(generation) {}

    /// Events carry a SlotHandle, which converts to and from the handle of any type.
    template <class U, std::enable_if_t<std::is_void_v<T> != std::is_void_v<U>, int> = 0>
    constexpr Handle(Handle<U> other) : index_(other.index()), generation_(other.generation()) {}

    [[nodiscard]] constexpr std::uint32_t index() const { return index_; }
    [[nodiscard]] constexpr std::uint32_t generation() const { return generation_; }
    [[nodiscard]] constexpr std::uint64_t bits() const { return std::uint64_t{generation_} << 32U | index_; }

    /// False for the null handle. A stale handle is not null: ask its pool.
    constexpr explicit operator bool() const { return generation_ != 0; }

private:
    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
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
