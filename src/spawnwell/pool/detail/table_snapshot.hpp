#pragma once

#include "spawnwell/pool/slot_table.hpp"

#include <vector>

namespace spawnwell::detail {

// A SlotTable's books as plain numbers, for snapshots.
class TableSnapshot {
public:
    struct Pool {
        // The prefab in the table that the snapshot is taken from or applied to. Null if that table has no such prefab.
        PrefabId prefab = {};
        PoolOptions options;
        bool open = false;
        std::size_t peak = 0;
        std::size_t grown = 0;
        std::size_t surplus = 0;
    };

    struct Slot {
        std::uint32_t generation = 0;
        // no_index while it is vacant.
        std::uint32_t pool = no_index;
    };

    std::vector<Pool> pools;
    std::vector<Slot> slots;
    // The free and vacant slots. Those of one list are in the order in which they will be taken.
    std::vector<std::uint32_t> unused;
    // Not saved. By slot, as far as it goes: whether `apply` leaves the slot and its object, which are in use, alone.
    std::vector<bool> spared;

    void take(const SlotTable& table) {
        pools.clear();
        unused.clear();
        const auto add_list = [&](std::uint32_t index) {
            for (; index != no_index; index = table.slots_[index].link)
                unused.push_back(index);
        };
        for (std::size_t i = 0; i < table.prefab_count(); ++i) {
            const SlotTable::Book& book = table.pools_[i];
            pools.push_back({PrefabId(i), book.options, book.open, book.peak, book.grown, book.surplus});
            add_list(book.free);
        }
        add_list(table.vacant_);
        slots.resize(table.slots_.size());
        for (std::size_t i = 0; i < slots.size(); ++i)
            slots[i] = {table.slots_[i].generation, table.slots_[i].prefab.index()};
    }

    // Whether `apply` would leave a table whole. `seen` is scratch.
    [[nodiscard]] bool is_sound(std::vector<bool>& seen) const {
        seen.assign(slots.size(), false);
        for (const std::uint32_t index : unused) {
            if (index >= slots.size() || seen[index])
                return false;
            seen[index] = true;
        }
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const auto [generation, pool] = slots[i];
            const bool has_object = pool != no_index;
            if (generation < first_generation || generation > last_generation || (has_object && pool >= pools.size()))
                return false;
            const bool is_sound = is_in_use(generation)           ? has_object && !seen[i]
                                  : generation == last_generation ? !has_object && !seen[i]
                                                                  : seen[i] && (!has_object || pools[pool].open);
            if (!is_sound)
                return false;
        }
        return true;
    }

    // Objects that their pools still need are only reset. If the keeper throws, the table is left with nothing in use.
    void apply(SlotTable& table) {
        Guard undo([&] { table.discard_all(); });
        table.for_each_slot([&](PrefabId /*prefab*/, SlotHandle handle) {
            if (!is_spared(handle.index()))
                table.release(handle);
        });
        table.slots_.reserve(slots.size());
        {
            const Guard relink([&] { link_all(table); });
            match_objects(table);
        }
        for (SlotTable::Book& book : table.pools_)
            set_book(book, {.options = book.options});
        for (const Pool& pool : pools) {
            if (pool.prefab)
                set_book(table.book(pool.prefab), pool);
        }
        table.review_all();
        table.vacant_ = no_index;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            table.slots_[i].generation = slots[i].generation;
            if (is_in_use(slots[i].generation) && table.slots_.object(i) != nullptr)
                table.slots_.mark(i);
        }
        for (std::size_t i = unused.size(); i-- > 0;)
            link(table, unused[i], true);
        for (std::uint32_t i = 0; i < slots.size() && table.keeper_ != nullptr; ++i) {
            if (is_in_use(slots[i].generation) && !is_spared(i))
                table.keeper_->activate(table.content(i));
        }
        undo.dismiss();
        for (std::size_t i = 0; i < table.prefab_count(); ++i)
            table.tell_watchers(PrefabId(i));
    }

private:
    // An object in a slot where the snapshot has none of its prefab.
    struct Misplaced {
        PrefabId prefab;
        std::uint32_t from = no_index;
        std::uint32_t to = no_index;
        void* object = nullptr;
    };

    [[nodiscard]] bool is_spared(std::size_t index) const { return index < spared.size() && spared[index]; }

    [[nodiscard]] PrefabId wanted_at(std::size_t index) const {
        return index < slots.size() && slots[index].pool != no_index ? pools[slots[index].pool].prefab : PrefabId{};
    }

    // Every object counts as active until it is linked. What another scheduler has been promised stays promised.
    static void set_book(SlotTable::Book& book, const Pool& pool) {
        book.limit += static_cast<std::int64_t>(pool.options.limit()) - static_cast<std::int64_t>(book.options.limit());
        book.free = no_index;
        book.open = pool.open;
        book.active = book.made;
        book.peak = pool.peak;
        book.grown = pool.grown;
        book.surplus = pool.surplus;
        book.options = pool.options;
    }

    void find_misplaced(const SlotTable& table) {
        misplaced_.clear();
        for (std::uint32_t i = 0; i < table.slots_.size(); ++i) {
            if (const PrefabId prefab = table.slots_[i].prefab; prefab && prefab != wanted_at(i))
                misplaced_.push_back({prefab, i, no_index, table.slots_.object(i)});
        }
        if (misplaced_.empty() || table.keeper_ == nullptr || !table.keeper_->can_move_objects())
            return;
        std::sort(misplaced_.begin(), misplaced_.end(), [](const Misplaced& a, const Misplaced& b) {
            return std::pair(a.prefab, a.from) < std::pair(b.prefab, b.from);
        });
        for (std::uint32_t i = 0; i < slots.size(); ++i) {
            const PrefabId prefab = wanted_at(i);
            if (!prefab || (i < table.slots_.size() && table.slots_[i].prefab == prefab))
                continue;
            const auto unplaced =
                std::partition_point(misplaced_.begin(), misplaced_.end(), [prefab](const Misplaced& one) {
                    return one.prefab < prefab || (one.prefab == prefab && one.to != no_index);
                });
            if (unplaced != misplaced_.end() && unplaced->prefab == prefab)
                unplaced->to = i;
        }
    }

    void match_objects(SlotTable& table) {
        find_misplaced(table);
        for (const Misplaced& object : misplaced_) {
            if (object.to == no_index)
                table.destroy(object.from);
        }
        for (const Misplaced& object : misplaced_)
            table.slots_[object.from].prefab = {};
        table.slots_.resize(slots.size());
        for (const Misplaced& object : misplaced_) {
            if (object.to != no_index) {
                table.slots_[object.to] = {.prefab = object.prefab};
                table.slots_.set_object(object.to, object.object);
            }
        }
        for (std::uint32_t i = 0; i < slots.size(); ++i) {
            if (const PrefabId prefab = wanted_at(i); prefab && !table.slots_[i].prefab) {
                table.vacant_ = i;
                table.make(prefab);
            }
        }
    }

    static void link(SlotTable& table, std::uint32_t index, bool was_active) {
        SlotTable::Slot& slot = table.slots_[index];
        if (slot.prefab) {
            table.shelve(index);
            table.book(slot.prefab).active -= was_active ? 1 : 0;
        } else if (slot.generation != last_generation) {
            slot.link = std::exchange(table.vacant_, index);
        }
    }

    static void link_all(SlotTable& table) {
        table.vacant_ = no_index;
        for (SlotTable::Book& book : table.pools_)
            book.free = no_index;
        for (std::uint32_t i = 0; i < table.slots_.size(); ++i) {
            if (!is_in_use(table.slots_[i].generation))
                link(table, i, false);
        }
    }

    // Scratch.
    std::vector<Misplaced> misplaced_;
};

} // namespace spawnwell::detail
