#pragma once

#include "capi/registry.hpp"
#include "spawnwell/spawn/detail/engine.hpp"

namespace spawnwell::capi {

// What a spawnwell_director stands for.
struct Game {
    Game(std::shared_ptr<SlotTable> shared, Scheduler own) : pools(std::move(shared)), scheduler(std::move(own)) {}

    [[nodiscard]] SlotTable& table() const { return *pools; }
    [[nodiscard]] const detail::Engine& engine() const { return detail::Engine::of(scheduler); }

    std::shared_ptr<SlotTable> pools;
    Scheduler scheduler;
    EventHash hash;
    // The event that was just read.
    const Event* event = nullptr;
    // What calls have given out last.
    std::vector<std::byte> snapshot;
    std::string text;
    Diagnostic diagnostic;
};

using Games = Registry<Game, 0x80000000>;

} // namespace spawnwell::capi
