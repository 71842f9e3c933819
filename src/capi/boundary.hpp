#pragma once

#include "capi/spawnwell.h"
#include "spawnwell/spawnwell.hpp"

#include <cstring>
#include <mutex>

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

// Hands out checked handles in place of pointers, so that a stale one is an error. `Mark` is put into each, which tells
// a chapter from a director.
template <class T, std::uint64_t Mark>
class Registry {
public:
    static std::uint64_t add(std::unique_ptr<T> object) {
        const std::lock_guard lock(shared().mutex_);
        return shared().objects_.acquire(std::move(object)).bits() ^ Mark;
    }

    static spawnwell_result remove(std::uint64_t bits) noexcept {
        return guarded([bits] {
            const std::lock_guard lock(shared().mutex_);
            return shared().objects_.release(handle_of(bits)) ? SPAWNWELL_OK : missing(bits);
        });
    }

    // Calls `call(object)`, unless one of `pointers` is null.
    template <class Call, class... Pointers>
    static spawnwell_result with(std::uint64_t bits, Call call, const Pointers*... pointers) noexcept {
        if ((!pointers || ...))
            return SPAWNWELL_BAD_ARGUMENT;
        return guarded([&] {
            T* object = find(bits);
            return object != nullptr ? call(*object) : missing(bits);
        });
    }

private:
    // Never destroyed, since an engine's finalisers can run after this library's statics have gone.
    static Registry& shared() {
        static auto* const registry = new Registry;
        return *registry;
    }

    static Handle<std::unique_ptr<T>> handle_of(std::uint64_t bits) { return SlotHandle::from_bits(bits ^ Mark); }
    static spawnwell_result missing(std::uint64_t bits) { return bits == 0 ? SPAWNWELL_BAD_ARGUMENT : SPAWNWELL_STALE; }

    static T* find(std::uint64_t bits) {
        const std::lock_guard lock(shared().mutex_);
        const auto* found = shared().objects_.get(handle_of(bits));
        return found != nullptr ? found->get() : nullptr;
    }

    std::mutex mutex_;
    DensePool<std::unique_ptr<T>> objects_;
};

struct LoadedChapter {
    LoadResult result;
    std::vector<std::string> texts;
};

struct Game {
    Game(const Chapter& chapter, SchedulerOptions options) : scheduler(chapter, table, options) {}

    SlotTable table;
    Scheduler scheduler;
    EventHash hash;
    // The event that was just read.
    const Event* event = nullptr;
    std::vector<std::byte> snapshot;
};

using Chapters = Registry<LoadedChapter, 0x40000000>;
using Games = Registry<Game, 0x80000000>;

// A struct from an older program is shorter, and one from a newer program is longer. Both get what they have room for.
template <class Struct>
bool has_size(const Struct& theirs) {
    return theirs.size >= 2 * sizeof theirs.size;
}

template <class Struct>
spawnwell_result give(Struct ours, Struct* theirs) {
    if (!has_size(*theirs))
        return SPAWNWELL_BAD_ARGUMENT;
    ours.size = theirs->size;
    std::memcpy(theirs, &ours, std::min<std::size_t>(ours.size, sizeof ours));
    return SPAWNWELL_OK;
}

inline spawnwell_result ok_or_refused(bool done) {
    return done ? SPAWNWELL_OK : SPAWNWELL_REFUSED;
}

} // namespace spawnwell::capi
