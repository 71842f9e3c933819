#pragma once

#include "capi/spawnwell.h"
#include "spawnwell/spawnwell.hpp"

#include <cstring>

// What every function of the C interface does on its way in and out.

namespace spawnwell::capi {

// No exception may pass.
template <class Call>
spawnwell_result guarded(Call call) noexcept {
    try {
        return call();
    } catch (const std::bad_alloc&) {
        return SPAWNWELL_OUT_OF_MEMORY;
    } catch (...) {
        return SPAWNWELL_FAILED;
    }
}

// A struct from an older program is shorter, and one from a newer program is longer. Both get what they have room for.
template <class Struct>
bool has_size(const Struct& theirs) {
    return theirs.size >= 2 * sizeof theirs.size;
}

template <class Struct>
void copy_out(Struct ours, void* theirs, std::uint32_t size) {
    ours.size = size;
    if (size >= sizeof ours)
        std::memcpy(theirs, &ours, sizeof ours);
    else
        std::memcpy(theirs, &ours, size);
}

template <class Struct>
spawnwell_result give(const Struct& ours, Struct* theirs) {
    if (!has_size(*theirs))
        return SPAWNWELL_BAD_ARGUMENT;
    copy_out(ours, theirs, theirs->size);
    return SPAWNWELL_OK;
}

// Their fields go over `ours`, which has the defaults. False if they have given a struct with no size.
template <class Struct>
bool take(const Struct* theirs, Struct& ours) {
    if (theirs != nullptr && has_size(*theirs))
        std::memcpy(&ours, theirs, std::min<std::size_t>(theirs->size, sizeof ours));
    return theirs == nullptr || has_size(*theirs);
}

// `list(add)` calls `add(element)` for each.
template <class Struct, class List>
spawnwell_result give_list(Struct* theirs, std::uint32_t capacity, std::uint32_t* count, List list) {
    if (capacity > 0 && (theirs == nullptr || !has_size(*theirs)))
        return SPAWNWELL_BAD_ARGUMENT;
    const std::uint32_t size = capacity > 0 ? theirs->size : 0;
    *count = 0;
    list([&](const Struct& element) {
        if (*count < capacity)
            copy_out(element, reinterpret_cast<std::byte*>(theirs) + std::size_t{size} * *count, size);
        ++*count;
    });
    return *count <= capacity ? SPAWNWELL_OK : SPAWNWELL_BUFFER_TOO_SMALL;
}

inline spawnwell_result ok_or_refused(bool done) {
    return done ? SPAWNWELL_OK : SPAWNWELL_REFUSED;
}

inline spawnwell_result ok_or_end(bool is_there) {
    return is_there ? SPAWNWELL_OK : SPAWNWELL_END;
}

inline spawnwell_result give_position(std::optional<Position> spot, double* position) {
    if (spot)
        std::ranges::copy(std::array{spot->x, spot->y, spot->z}, position);
    return ok_or_refused(spot.has_value());
}

inline spawnwell_result give_diagnostic(const Diagnostic& one, const std::string& text,
                                        spawnwell_diagnostic* diagnostic) {
    return give<spawnwell_diagnostic>({0, one.severity == Severity::error ? 1 : 0, static_cast<uint32_t>(one.line),
                                       static_cast<uint32_t>(one.column), name_of(one.code).data(), one.file.c_str(),
                                       one.message.c_str(), text.c_str()},
                                      diagnostic);
}

inline std::int64_t count_or_none(std::optional<Time> time) {
    return time.value_or(Time(-1)).count();
}

} // namespace spawnwell::capi
