#pragma once

#include "spawnwell/pool/slot_table.hpp"

#include <vector>

namespace spawnwell::detail {

// A SlotTable's books as plain numbers, for snapshots.
class TableSnapshot {
public:
    struct Pool {
        // The prefab in the table that the snapshot is taken from or applied to. Null if that table has no such prefab.
        PrefabId prefab;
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

    void take(const SlotTable& table) {
        pools.clear();
        slots.clear();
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
        for (const SlotTable::Slot& slot : table.slots_)
            slots.push_back({slot.generation, slot.prefab.index()});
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

    // Objects that stay in their pools are only reset. If the keeper throws, the table is left with nothing in use.
    void apply(SlotTable& table) const {
        Guard undo([&] { table.discard_all(); });
        table.for_each_slot([&](PrefabId /*prefab*/, SlotHandle handle) { table.release(handle); });
        table.slots_.reserve(slots.size());
        {
            const Guard relink([&] { link_all(table); });
            match_objects(table);
        }
        for (SlotTable::Book& book : table.pools_)
            book = {
                .limit = static_cast<std::int64_t>(book.options.limit()), .made = book.made, .options = book.options};
        for (const Pool& pool : pools) {
            if (!pool.prefab)
                continue;
            const std::size_t made = table.book(pool.prefab).made;
            table.book(pool.prefab) = {no_index,   pool.open,    static_cast<std::int64_t>(pool.options.limit()),
                                       made,       pool.peak,    made,
                                       pool.grown, pool.surplus, pool.options};
        }
        table.vacant_ = no_index;
        for (std::size_t i = 0; i < slots.size(); ++i)
            table.slots_[i].generation = slots[i].generation;
        for (std::size_t i = unused.size(); i-- > 0;)
            link(table, unused[i], true);
        for (std::uint32_t i = 0; i < slots.size() && table.keeper_ != nullptr; ++i) {
            if (is_in_use(slots[i].generation))
                table.keeper_->activate(table.content(i));
        }
        undo.dismiss();
        for (std::size_t i = 0; i < table.prefab_count(); ++i)
            table.tell_watchers(PrefabId(i));
    }

private:
    [[nodiscard]] PrefabId wanted_at(std::size_t index) const {
        return index < slots.size() && slots[index].pool != no_index ? pools[slots[index].pool].prefab : PrefabId{};
    }

    void match_objects(SlotTable& table) const {
        for (std::uint32_t i = 0; i < table.slots_.size(); ++i) {
            if (table.slots_[i].prefab && table.slots_[i].prefab != wanted_at(i))
                table.destroy(i);
        }
        table.slots_.resize(slots.size());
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
        for (std::uint32_t i = 0; i < table.slots_.size(); ++i)
            link(table, i, false);
    }
};

} // namespace spawnwell::detail
