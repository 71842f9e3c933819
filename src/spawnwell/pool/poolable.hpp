#pragma once

#include <type_traits>
#include <utility>

namespace spawnwell {

namespace detail {
struct Lifecycle;
}

/// The base of a pooled type. `push` runs `init_before_inactive`, then assigns the object from its original.
class Poolable {
public:
    Poolable() = default;
    virtual ~Poolable() = default;

    // Being in use belongs to the object, not to its value, so copies leave it out.
    Poolable(const Poolable& /*other*/) noexcept {}
    Poolable& operator=(const Poolable& /*other*/) noexcept { return *this; } // NOLINT(*-self-assignment)

    /// True from `pop` until `push`.
    [[nodiscard]] bool is_active() const { return active_; }

protected:
    /// Runs once, when the pool has made this object. Reserve capacity here: a clone does not inherit it.
    virtual void init_after_create() {}

    /// Runs when the object returns, while it is still whole. Do here what assignment cannot, such as stop a sound.
    virtual void init_before_inactive() {}

private:
    friend struct detail::Lifecycle;
    bool active_ = false;
};

/// A member that a reset leaves alone, such as a physics body. A clone copies it if it can, else starts it empty.
template <class T>
class Kept {
public:
    Kept() = default;
    Kept(T value) : value_(std::move(value)) {}
    Kept(const Kept& other) : value_(clone(other.value_)) {}
    Kept(Kept&&) noexcept(std::is_nothrow_move_constructible_v<T>) = default;
    Kept& operator=(const Kept& /*other*/) noexcept { return *this; } // NOLINT(*-self-assignment)
    Kept& operator=(Kept&&) noexcept(std::is_nothrow_move_assignable_v<T>) = default;
    ~Kept() = default;

    T& operator*() { return value_; }
    const T& operator*() const { return value_; }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    static T clone(const T& value) {
        if constexpr (std::is_copy_constructible_v<T>)
            return value;
        else
            return T{};
    }

    T value_{};
};

} // namespace spawnwell
