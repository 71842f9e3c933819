#pragma once

#include "spawnwell/detail/assert.hpp"
#include "spawnwell/pool/slot_table.hpp"

namespace spawnwell::detail {

// The parts of a SlotTable that only a PoolManager and a Scheduler may touch.
class TableAccess {
public:
    static void set_keeper(SlotTable& table, SlotKeeper* keeper) {
        table.keeper_ = keeper;
        table.review_all();
    }
    // The keeper's answer to `reset_call` may have changed.
    static void review(SlotTable& table, PrefabId prefab) { table.review(prefab); }

    static bool has_keeper(const SlotTable& table) { return table.keeper_ != nullptr; }
    static bool can_make(const SlotTable& table, PrefabId prefab) {
        return table.keeper_ == nullptr || table.keeper_->can_make(prefab);
    }
    static PrefabId prefab_at(const SlotTable& table, std::uint32_t index) { return table.slots_[index].prefab; }

    static void remove_pool(SlotTable& table, PrefabId prefab, PoolOptions options) {
        table.remove_pool(prefab, options);
    }

    // The name keeps its id.
    static void forget_original(SlotTable& table, PrefabId prefab) {
        if (table.keeper_ != nullptr)
            table.keeper_->forget(prefab);
    }

    static bool has_games_original(const SlotTable& table, PrefabId prefab) {
        return table.book(prefab).has_games_original;
    }
    static std::uint32_t original_changes(const SlotTable& table, PrefabId prefab) {
        return table.book(prefab).original_changes;
    }
    // A new original counts as the game's, until the scheduler that asked for it marks it.
    static void note_original(SlotTable& table, PrefabId prefab) {
        table.book(prefab).has_games_original = true;
        ++table.book(prefab).original_changes;
    }
    static void mark_chapters_original(SlotTable& table, PrefabId prefab) {
        table.book(prefab).has_games_original = false;
    }

    static std::uint32_t slot_count(const SlotTable& table) { return static_cast<std::uint32_t>(table.slots_.size()); }
    static std::uint32_t generation_at(const SlotTable& table, std::uint32_t index) {
        return table.slots_[index].generation;
    }

    // Starts the peak and the count of growth anew.
    static void reset_counts(SlotTable& table, PrefabId prefab) {
        table.book(prefab).peak = table.book(prefab).active;
        table.book(prefab).grown = 0;
    }

    template <class Activate, class Other>
    SPAWNWELL_DETAIL_HOT static SlotHandle acquire_plain(SlotTable& table, PrefabId prefab, Activate activate,
                                                         Other other) {
        return table.acquire_plain(prefab, activate, other);
    }

    SPAWNWELL_DETAIL_HOT static void* object(const SlotTable& table, SlotHandle handle) {
        if (!table.contains(handle)) [[unlikely]]
            return nullptr;
        return table.slots_.object(handle.index());
    }

    static const SlotPages& slots(const SlotTable& table) { return table.slots_; }

    template <class Visit>
    static void for_each_free(const SlotTable& table, PrefabId prefab, Visit visit) {
        for (std::uint32_t index = table.book(prefab).free; index != no_index; index = table.slots_[index].link)
            visit(table.content(index));
    }

    template <class Make>
    static void add_free(SlotTable& table, PrefabId prefab, Make make_object) {
        table.shelve(table.add(prefab, make_object));
    }

    static std::uint32_t watch(SlotTable& table, SlotWatcher* watcher) {
        auto place = std::find(table.watchers_.begin(), table.watchers_.end(), nullptr);
        if (place == table.watchers_.end())
            place = table.watchers_.insert(place, nullptr);
        *place = watcher;
        ++table.watcher_count_;
        table.review_all();
        return static_cast<std::uint32_t>(place - table.watchers_.begin());
    }

    template <class Visit>
    static void for_each_watcher(const SlotTable& table, Visit visit) {
        for (const SlotWatcher* watcher : table.watchers_) {
            if (watcher != nullptr)
                visit(*watcher);
        }
    }

    // How many schedulers spawn or pool the prefab.
    static std::size_t user_count(const SlotTable& table, PrefabId prefab) {
        std::size_t users = 0;
        for_each_watcher(table, [&](const SlotWatcher& one) {
            users += one.wish_for(prefab).value_or(PoolWish{}).is_used ? 1U : 0U;
        });
        return users;
    }

    // The watcher must have let go of its slots.
    static void unwatch(SlotTable& table, std::uint32_t watcher) {
        table.watchers_[watcher] = nullptr;
        --table.watcher_count_;
        table.review_all();
    }

    static void claim(SlotTable& table, SlotHandle handle, std::uint32_t watcher, std::uint32_t ticket) {
        SPAWNWELL_ASSERT(table.contains(handle), "only a slot in use can be claimed");
        table.slots_[handle.index()].watcher = watcher;
        table.slots_[handle.index()].link = ticket;
    }

    static bool is_claimed(const SlotTable& table, SlotHandle handle) {
        return table.slots_[handle.index()].watcher != no_index;
    }

    static void let_go(SlotTable& table, SlotHandle handle) { table.slots_[handle.index()].watcher = no_index; }

    // no_index unless the handle is good and the slot is this watcher's.
    static std::uint32_t ticket(const SlotTable& table, SlotHandle handle, std::uint32_t watcher) {
        if (!table.contains(handle) || table.slots_[handle.index()].watcher != watcher)
            return no_index;
        return table.slots_[handle.index()].link;
    }

    // Keeps free objects from other pops, or with a negative count gives them back.
    static void promise(SlotTable& table, PrefabId prefab, std::int64_t count) {
        table.book(prefab).limit -= count;
        table.review(prefab);
        table.tell_capacity(prefab);
    }
};

} // namespace spawnwell::detail
