#pragma once

#include "capi/registry.hpp"
#include "spawnwell/spawn/detail/engine.hpp"
#include "spawnwell/spawn/detail/run/memory_needs.hpp"

namespace spawnwell::capi {

// What the directors that share pools have in common. The journal is not a scheduler's, so that any of them can give
// the changes to the objects, and so that a pop's can be read with no other event.
struct SharedPools {
    // After pools were made or sized, so that a frame need not allocate.
    void fit_journal() { journal.reserve(detail::objects_of_all_pools(table)); }

    SlotTable table;
    detail::ObjectJournal journal{table};
};

// What a spawnwell_director stands for.
struct Game {
    Game(const Chapter& chapter, std::shared_ptr<SharedPools> shared, SchedulerOptions options)
        : pools(std::move(shared)), scheduler(chapter, pools->table, options) {
        pools->fit_journal();
    }

    [[nodiscard]] SlotTable& table() const { return pools->table; }
    [[nodiscard]] const detail::Engine& engine() const { return detail::Engine::of(scheduler); }
    // The events that the scheduler has ready are not among these.
    [[nodiscard]] bool has_unread() const { return held != nullptr || !pools->journal.empty(); }

    std::shared_ptr<SharedPools> pools;
    Scheduler scheduler;
    EventHash hash;
    // The event that was just read.
    const Event* event = nullptr;
    // One that waits until the changes to objects that came before it have been read.
    const Event* held = nullptr;
    // What calls have given out last.
    std::vector<std::byte> snapshot;
    std::string text;
    Diagnostic diagnostic;
};

using Games = Registry<Game, 0x80000000>;

} // namespace spawnwell::capi
