#pragma once

#include "tools/edit/draft.hpp"

// Edits of a value: a number that may be random, or change with the turn or the clock.

namespace spawnwell::edit {

enum class ValueKind : std::uint8_t { number, range, ramp, cycle, steps, steps_seconds };

// Nothing if the node has none of these forms.
std::optional<ValueKind> kind_of(const Node& value);

// JSON of that kind, which starts with the number that `value` starts with.
std::string value_as(ValueKind kind, const Node& value);

// Adds to every result of the time at `path`, which counts as 0 if it is not there. None goes below 0.
void shift_time(Draft& draft, const KeyPath& path, double seconds);

} // namespace spawnwell::edit
