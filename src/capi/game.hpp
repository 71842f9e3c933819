#pragma once

#include "capi/registry.hpp"
#include "spawnwell/spawn/detail/engine.hpp"

namespace spawnwell::capi {

// What a spawnwell_director stands for.
struct Game {
    Game(std::shared_ptr<SlotTable> shared, Scheduler own, bool remembers)
        : pools(std::move(shared)), scheduler(std::move(own)), remembers_stats(remembers) {}

    [[nodiscard]] SlotTable& table() const { return *pools; }
    [[nodiscard]] const detail::Engine& engine() const { return detail::Engine::of(scheduler); }

    // Says why a call was refused. The engine is this game's own, and so is not const.
    void warn(Code code, std::string message, std::string fix) const {
        const_cast<detail::Engine&>(engine()).report(code, std::move(message), std::move(fix));
    }

    std::shared_ptr<SlotTable> pools;
    Scheduler scheduler;
    bool remembers_stats;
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
