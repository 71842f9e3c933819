#pragma once

#include "spawnwell/detail/guard.hpp"

// An action at the end of a scope.

namespace spawnwell {

using detail::Guard;

} // namespace spawnwell
