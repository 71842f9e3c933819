#pragma once

#include "spawnwell/detail/guard.hpp"

#include <utility>

namespace spawnwell {

/// An object that returns to its pool at the end of the scope. The pool must outlive it.
template <class Owner>
class Lease {
public:
    using HandleType = typename Owner::HandleType;

    Lease() = default;
    Lease(Owner& owner, HandleType handle) : owner_(&owner), handle_(handle) {}
    Lease(Lease&& other) noexcept : owner_(other.owner_), handle_(other.detach()) {}
    Lease& operator=(Lease&& other) noexcept {
        Lease taken(std::move(other));
        std::swap(owner_, taken.owner_);
        std::swap(handle_, taken.handle_);
        return *this;
    }
    ~Lease() {
        detail::try_quietly([this] { reset(); });
    }

    /// Null if the pool was empty, or if the object has returned.
    [[nodiscard]] auto* get() const { return owner_ ? owner_->get(handle_) : nullptr; }
    auto& operator*() const { return (*owner_)[handle_]; }
    auto* operator->() const { return &**this; }
    explicit operator bool() const { return get() != nullptr; }
    [[nodiscard]] HandleType handle() const { return handle_; }

    /// Returns the object now.
    void reset() {
        if (handle_)
            owner_->push(detach());
    }

    /// Ends the lease and leaves the object in use.
    HandleType detach() { return std::exchange(handle_, {}); }

private:
    Owner* owner_ = nullptr;
    HandleType handle_;
};

} // namespace spawnwell
