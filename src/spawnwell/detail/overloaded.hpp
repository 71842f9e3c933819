#pragma once

namespace spawnwell::detail {

// One visitor made of several lambdas. With no catch-all among them, the compiler flags an alternative that is left
// out.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace spawnwell::detail
