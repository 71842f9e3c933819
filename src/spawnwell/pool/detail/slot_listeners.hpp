#pragma once

#include "spawnwell/pool/handle.hpp"
#include "spawnwell/pool/id.hpp"
#include "spawnwell/pool/options.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace spawnwell::detail {

// A slot as its keeper sees it. The table only carries the object, which may be null.
struct SlotContent {
    void* object = nullptr;
    std::uint32_t index = 0;
    PrefabId prefab;
};

// One call that does all that `SlotKeeper::deactivate` would do to keep an object.
struct ResetCall {
    void (*function)(void* storage, void* object) = nullptr;
    void* storage = nullptr;
};

// Gives a table's slots their objects.
class SlotKeeper {
public:
    virtual void* make(PrefabId prefab, std::uint32_t index) = 0;
    [[nodiscard]] virtual bool can_make(PrefabId prefab) const = 0;
    // Whether a free object may be put into another slot.
    [[nodiscard]] virtual bool can_move_objects() const = 0;
    virtual void activate(SlotContent content) = 0;
    // Resets the object if `keep`. False if it cannot be used again.
    virtual bool deactivate(SlotContent content, bool keep) = 0;
    // Whether the object is of the type that its prefab has now.
    [[nodiscard]] virtual bool is_current(SlotContent content) const = 0;
    // Empty unless all of the prefab's objects are current, and no hook runs when one is taken or returns.
    [[nodiscard]] virtual ResetCall reset_call(PrefabId prefab) const = 0;
    virtual void destroy(SlotContent content) = 0;
    virtual void grew(PrefabId prefab) = 0;
    virtual void forget(PrefabId prefab) = 0;

protected:
    ~SlotKeeper() = default;
};

// What one scheduler's chapter asks of a prefab that it has.
struct PoolWish {
    // Whether it spawns or pools the prefab, and whether it then sets the pool's options.
    bool is_used = false;
    bool sizes_pool = false;
    bool has_pool = false;
    PoolOptions options;
    // A hash of what the prefab's original was made from.
    std::uint64_t original = 0;
};

// A scheduler, which must learn what the game does to the pools behind its back.
class SlotWatcher {
public:
    // A slot that this watcher had claimed was released.
    virtual void slot_lost(std::uint32_t ticket) = 0;
    virtual void capacity_changed(PrefabId prefab) = 0;
    // The table is about to be destroyed.
    virtual void table_gone() = 0;

    // For other schedulers on the same table.
    [[nodiscard]] virtual std::optional<PoolWish> wish_for(PrefabId prefab) const = 0;
    // Appends the slots of its monsters and bodies, and of those whose leaving the game has not read.
    virtual void list_slots(std::vector<SlotHandle>& slots) const = 0;

protected:
    ~SlotWatcher() = default;
};

} // namespace spawnwell::detail
