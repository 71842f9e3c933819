#pragma once

#include "spawnwell/pool/id.hpp"

#include <cstdint>

namespace spawnwell::detail {

// What a keeper attaches to a slot. The table only carries it.
struct SlotContent {
    void* object = nullptr;
    std::uint32_t kind = 0;
};

// Gives a table's slots their objects.
class SlotKeeper {
public:
    virtual SlotContent make(PrefabId prefab, std::uint32_t index) = 0;
    [[nodiscard]] virtual bool can_make(PrefabId prefab) const = 0;
    virtual void activate(SlotContent content) = 0;
    // Resets the object if `keep`. False if it cannot be used again.
    virtual bool deactivate(PrefabId prefab, SlotContent content, bool keep) = 0;
    virtual void destroy(SlotContent content) = 0;
    virtual void grew(PrefabId prefab) = 0;
    virtual void forget(PrefabId prefab) = 0;

protected:
    ~SlotKeeper() = default;
};

// A scheduler, which must learn what the game does to the pools behind its back.
class SlotWatcher {
public:
    // A slot that this watcher had claimed was released.
    virtual void slot_lost(std::uint32_t ticket) = 0;
    virtual void capacity_changed(PrefabId prefab) = 0;

protected:
    ~SlotWatcher() = default;
};

} // namespace spawnwell::detail
