#pragma once

#include "spawnwell/pool/handle.hpp"
#include "spawnwell/pool/id.hpp"
#include "spawnwell/pool/options.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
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

// Copies of one prefab's objects, for a rollback. A class derived from it holds them as their own type.
struct PrefabCopies {
    virtual ~PrefabCopies() = default;

    const void* type = nullptr;
    std::string prefab;
    std::vector<SlotHandle> handles;
};

// By prefab. An entry is null if the prefab has had no object to copy.
using ObjectCopies = std::vector<std::unique_ptr<PrefabCopies>>;

// Gives a table's slots their objects.
class SlotKeeper {
public:
    virtual void* make(PrefabId prefab, std::uint32_t index) = 0;
    [[nodiscard]] virtual bool can_make(PrefabId prefab) const = 0;
    // Whether it makes the objects itself, from originals. A free one may then be put into another slot.
    [[nodiscard]] virtual bool has_originals() const = 0;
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

    // Gives a call that makes the prefab's present original its original again.
    [[nodiscard]] virtual std::function<void()> stash_original(PrefabId /*prefab*/) { return {}; }

    // Copies every object in use. Gives the prefab of one that cannot be copied, or null.
    virtual PrefabId copy_objects(ObjectCopies& copies) const {
        copies.clear();
        return {};
    }
    // Whether the prefab's objects are now of the type of these copies.
    [[nodiscard]] virtual bool can_assign(const PrefabCopies& /*copies*/) const { return false; }
    // Assigns each copy to the object of its handle, if that is in use.
    virtual void assign(const PrefabCopies& /*copies*/) {}

protected:
    ~SlotKeeper() = default;
};

// Stands for all the schedulers of a table, which must learn what the game does to the pools.
class TableOwner {
public:
    // A claimed slot was released, by a push or to serve a pop of a pool that recycles.
    virtual void slot_lost(SlotHandle handle, bool recycled) = 0;
    // A watched pool has new options, or it has a limit and an object was taken or has returned.
    virtual void room_changed(PrefabId prefab) = 0;
    // The game has registered the prefab and left its pool's options open.
    virtual void prefab_registered(PrefabId prefab) = 0;
    // The table is about to have this many slots. Gives for how many there is now memory.
    virtual std::size_t reserve_slots(std::size_t slots) = 0;
    // The table is about to be destroyed.
    virtual void table_gone() = 0;

protected:
    ~TableOwner() = default;
};

} // namespace spawnwell::detail
