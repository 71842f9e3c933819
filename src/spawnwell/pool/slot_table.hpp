#pragma once

#include "spawnwell/detail/guard.hpp"
#include "spawnwell/pool/detail/age_order.hpp"
#include "spawnwell/pool/detail/name_table.hpp"
#include "spawnwell/pool/detail/slot_listeners.hpp"
#include "spawnwell/pool/detail/slot_pages.hpp"
#include "spawnwell/pool/options.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace spawnwell {

template <class T>
class PoolManager;

namespace detail {
template <class T>
class PrefabObjects;
class SharedPools;
class SlotRecords;
class SnapshotPools;
class TableSnapshot;
class World;
} // namespace detail

/// Tracks the slots of named pools: their generations and free order, with no objects.
/// A PoolManager adds objects to one. A game that owns its objects can use one alone, with a Scheduler.
class SlotTable {
public:
    static constexpr std::string_view root_name = "@Pool_Root";

    explicit SlotTable(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : names_(memory), pools_(memory), settings_(memory), slots_(memory), ages_(memory) {}
    SlotTable(const SlotTable&) = delete;
    SlotTable& operator=(const SlotTable&) = delete;
    ~SlotTable() {
        if (owner_)
            owner_->table_gone();
    }

    /// The id for a name, new if need be. Its pool is made by `create_pool` or by the first `acquire`.
    PrefabId add_prefab(std::string_view name) {
        pools_.resize(names_.size() + 1);
        settings_.resize(names_.size() + 1);
        const PrefabId prefab = names_.add(name);
        known_ = names_.size();
        return prefab;
    }

    /// Null for an unknown name.
    [[nodiscard]] PrefabId find(std::string_view name) const { return names_.find(name); }
    [[nodiscard]] std::size_t prefab_count() const { return names_.size(); }
    [[nodiscard]] std::string_view name(PrefabId prefab) const { return names_.name(prefab); }
    [[nodiscard]] std::string pool_name(PrefabId prefab) const { return std::string(name(prefab)) + "_Pool"; }
    [[nodiscard]] bool has_pool(PrefabId prefab) const { return knows(prefab) && book(prefab).open; }
    [[nodiscard]] PoolOptions options(PrefabId prefab) const {
        return knows(prefab) ? book(prefab).options : PoolOptions{};
    }

    /// Makes the pool, or brings it to a new size. Surplus that is in use is destroyed as it returns.
    void create_pool(PrefabId prefab, PoolOptions options) {
        if (!knows(prefab))
            return;
        settings_[prefab.index()].set_rule({options, true});
        open_pool(prefab, options);
    }

    /// Takes the slot that returned last, or makes one more, or recycles the oldest, as the pool's options say.
    /// Null if the pool is fixed and empty, or unknown.
    [[nodiscard]] SlotHandle acquire(PrefabId prefab) {
        return acquire_plain(
            prefab, [this](detail::SlotContent content) { keeper_->activate(content); },
            [&] { return acquire_or_recycle(prefab); });
    }

    /// False, with no effect, for a stale or null handle.
    SPAWNWELL_DETAIL_HOT bool release(SlotHandle handle) {
        if (!contains(handle)) [[unlikely]]
            return false;
        const std::uint32_t index = handle.index();
        Slot& slot = slots_[index];
        const auto [object, prefab] = slots_.held(index);
        // The reset will write to it, and this way it is on its way before the call is found.
        detail::prefetch_64_bytes(object);
        const detail::ResetCall reset = book(prefab).plain_reset;
        if (reset.function == nullptr || slot.flags != 0 || slot.generation + 1 == detail::last_generation)
            [[unlikely]] {
            release_with_care(index);
            return true;
        }
        ++slot.generation;
        slots_.unmark(index);
        detail::Guard discard([this, index] { discard_active(index); });
        reset.function(reset.storage, object);
        discard.dismiss();
        // The reset has run the game's code, which may have changed the pool.
        if (Book& pool = book(prefab); pool.plain_reset.function != nullptr) [[likely]] {
            slot.link = std::exchange(pool.free, index);
            --pool.active;
        } else {
            finish_changed_release(index);
        }
        return true;
    }

    [[nodiscard]] bool contains(SlotHandle handle) const {
        return handle.index() < slots_.size() && detail::matches(slots_[handle.index()].generation, handle);
    }

    /// The handle that is good for a slot now. Null if it is not in use.
    [[nodiscard]] SlotHandle handle_at(std::uint32_t index) const {
        const bool is_used = index < slots_.size() && detail::is_in_use(slots_[index].generation);
        return is_used ? SlotHandle(index, slots_[index].generation) : SlotHandle{};
    }

    /// Null for a stale or null handle.
    [[nodiscard]] PrefabId prefab_of(SlotHandle handle) const {
        return contains(handle) ? slots_[handle.index()].prefab : PrefabId{};
    }

    /// How many more can be acquired now. It is below 0 while a pool that has shrunk has surplus in use.
    [[nodiscard]] std::int64_t room(PrefabId prefab) const {
        return knows(prefab) ? book(prefab).limit - static_cast<std::int64_t>(book(prefab).active) : 0;
    }

    [[nodiscard]] PoolCounts counts(PrefabId prefab) const {
        if (!knows(prefab))
            return {};
        const Book& pool = book(prefab);
        return {pool.made, pool.active, pool.made - pool.active, (std::max)(pool.earlier_peak, pool.peak), pool.grown};
    }

    /// Objects in all pools together.
    [[nodiscard]] std::size_t object_count() const { return made_; }

    /// Makes up to `objects` of those that the pools lack for their sizes. True once they lack none.
    bool warm(std::size_t objects = PoolOptions::unlimited) {
        for (std::size_t i = 0; i < names_.size(); ++i) {
            objects -= warm(PrefabId(i), objects);
            if (is_cold(PrefabId(i)))
                return false;
        }
        return true;
    }

    /// Destroys free objects until the pool has `keep` in all.
    void trim(PrefabId prefab, std::size_t keep) {
        while (knows(prefab) && book(prefab).made > keep && book(prefab).free != detail::no_index)
            destroy(take_free(prefab));
    }

    /// Destroys every object and pool. Every handle goes stale; names keep their ids and options.
    void clear() {
        discard_all();
        for (std::size_t i = 0; i < names_.size(); ++i)
            resize(PrefabId(i), pools_[i].options, settings_[i].rule.is_open = false);
    }

    /// Makes the handles depend only on `seed` and the calls, as lockstep needs. False after the first `acquire`.
    bool seed_handles(std::uint32_t seed) {
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].generation != number_.start())
                return false;
        }
        number_ = newest_number_ = detail::PoolNumber::seeded(seed);
        for (std::size_t index = 0; index < slots_.size(); ++index)
            slots_[index].generation = number_.start();
        return true;
    }

    /// Calls `visit(prefab, handle)` for each slot that has an object, by index. The handle is null if it is free.
    template <class Visit>
    void for_each_slot(Visit&& visit) const {
        for (std::size_t index = 0, end = slots_.size(); index < end && index < slots_.size(); ++index) {
            const Slot slot = slots_[index];
            if (slot.prefab) {
                const SlotHandle handle(static_cast<std::uint32_t>(index), slot.generation);
                visit(slot.prefab, detail::is_in_use(slot.generation) ? handle : SlotHandle{});
            }
        }
    }

private:
    template <class T>
    friend class PoolManager;
    template <class T>
    friend class detail::PrefabObjects;
    friend class detail::SharedPools;
    friend class detail::SlotRecords;
    friend class detail::SnapshotPools;
    friend class detail::TableSnapshot;
    friend class detail::World;

    using Slot = detail::SlotPages::Slot;

    // A power of two in size, and what a pop or push reads comes first.
    struct alignas(64) Book {
        // Set while the pool is plain: it keeps each object that returns, any free one may be taken, and neither a
        // hook nor a scheduler needs to hear of that. Whatever can change this calls `review`.
        detail::ResetCall plain_reset;
        std::uint32_t free = detail::no_index;
        bool open = false;
        // Whether a scheduler spawns from it.
        bool is_watched = false;
        // The options' limit, less what is promised to a batch that is half out.
        std::int64_t limit = static_cast<std::int64_t>(PoolOptions::unlimited);
        std::size_t active = 0;
        // Since the latest chapter started, and before that.
        std::size_t peak = 0;
        std::size_t earlier_peak = 0;
        std::size_t made = 0;
        std::size_t grown = 0;
        std::size_t surplus = 0;
        // Its slots in use, if it recycles.
        detail::List by_age;
        PoolOptions options;
    };

    struct Rule {
        PoolOptions options;
        // If false, the first `acquire` makes the pool.
        bool is_open = false;
    };

    // What the game itself has asked of a prefab. The pool goes back to that when no chapter asks for anything.
    struct Settings {
        Rule rule;
        bool has_rule = false;
        // The game has set its rule since a chapter last did.
        bool rule_is_newest = false;
        // The game has given an original since a scheduler last looked.
        bool original_is_new = false;
        // Whoever gave the original is gone. It is kept only to restore snapshots that have its objects.
        bool is_retired = false;

        void set_rule(Rule given) {
            rule = given;
            has_rule = rule_is_newest = true;
        }
    };

    // Leaves the prefab with no pool. The next `acquire` makes one with these options, or with none the chapter's.
    void register_prefab(PrefabId prefab, std::optional<PoolOptions> options) {
        settings_[prefab.index()].set_rule({options.value_or(PoolOptions{})});
        settings_[prefab.index()].has_rule = options.has_value();
        resize(prefab, options.value_or(PoolOptions{}), false);
        if (owner_ && !options)
            owner_->prefab_registered(prefab);
    }

    void open_pool(PrefabId prefab, PoolOptions options) {
        resize(prefab, options, options.poolable);
        if (!has_pool(prefab))
            return;
        slots_.reserve(made_ + options.size - (std::min)(options.size, book(prefab).made));
        reserve_for_owner(sizes_);
        if (options.warm_up == WarmUp::at_once)
            warm(prefab, PoolOptions::unlimited);
    }

    void reserve_for_owner(std::size_t slots) {
        if (owner_ && slots > owners_slots_)
            owners_slots_ = owner_->reserve_slots(slots);
    }

    void set_keeper(detail::SlotKeeper* keeper) {
        keeper_ = keeper;
        review_all();
    }

    [[nodiscard]] bool can_make(PrefabId prefab) const { return keeper_ == nullptr || keeper_->can_make(prefab); }

    [[nodiscard]] SPAWNWELL_DETAIL_HOT void* object(SlotHandle handle) const {
        if (!contains(handle)) [[unlikely]]
            return nullptr;
        return slots_.object(handle.index());
    }

    [[nodiscard]] bool knows(PrefabId prefab) const { return prefab.index() < known_; }
    [[nodiscard]] const Book& book(PrefabId prefab) const { return pools_[prefab.index()]; }
    Book& book(PrefabId prefab) { return pools_[prefab.index()]; }
    [[nodiscard]] detail::SlotContent content(std::uint32_t index) const {
        return {slots_.object(index), index, slots_[index].prefab};
    }

    [[nodiscard]] bool is_cold(PrefabId prefab) const {
        return book(prefab).open && book(prefab).made < book(prefab).options.size;
    }

    [[nodiscard]] bool is_wanted(std::uint32_t index) const {
        const Book& pool = book(slots_[index].prefab);
        return pool.open && pool.surplus == 0 && slots_[index].generation != detail::last_generation;
    }

    void review(PrefabId prefab) {
        Book& pool = book(prefab);
        const bool is_plain = keeper_ != nullptr && pool.open && pool.surplus == 0 &&
                              pool.made <= pool.options.limit() && !pool.options.recycles() &&
                              !(is_bounded(prefab) && pool.is_watched);
        pool.plain_reset = is_plain ? keeper_->reset_call(prefab) : detail::ResetCall{};
    }

    void review_all() {
        for (std::size_t i = 0; i < names_.size(); ++i)
            review(PrefabId(i));
    }

    void resize(PrefabId prefab, PoolOptions options, bool open) {
        Book& pool = book(prefab);
        if (options.recycles() != pool.options.recycles())
            list_by_age(prefab, options.recycles());
        sizes_ += (open ? options.size : 0) - (pool.open ? pool.options.size : 0);
        pool.limit += static_cast<std::int64_t>(options.limit()) - static_cast<std::int64_t>(pool.options.limit());
        pool.options = options;
        pool.open = open;
        const std::size_t size = open ? options.size : 0;
        pool.surplus = pool.made - (std::min)(pool.made, size);
        review(prefab);
        trim(prefab, size);
        tell_owner(prefab);
    }

    // Objects that are in use already count as older the lower their slot is.
    void list_by_age(PrefabId prefab, bool recycles) {
        if (recycles)
            ages_.fit(slots_.size() + 1);
        book(prefab).by_age = {};
        for (std::uint32_t index = 0; recycles && book(prefab).active > 0 && index < slots_.size(); ++index) {
            if (slots_[index].prefab == prefab && detail::is_in_use(slots_[index].generation))
                ages_.add_newest(book(prefab).by_age, index);
        }
    }

    std::size_t warm(PrefabId prefab, std::size_t objects) {
        std::size_t made = 0;
        for (; made < objects && is_cold(prefab); ++made)
            shelve(make(prefab));
        return made;
    }

    // Takes a free slot of a plain pool, and calls `activate(content)`, which may not pop or push. Otherwise `other()`.
    template <class Activate, class Other>
    SPAWNWELL_DETAIL_HOT SlotHandle acquire_plain(PrefabId prefab, Activate activate, Other other) {
        if (!knows(prefab)) [[unlikely]]
            return {};
        Book& pool = book(prefab);
        const std::uint32_t index = pool.free;
        if (index == detail::no_index || pool.plain_reset.function == nullptr) [[unlikely]]
            return other();
        Slot& slot = slots_[index];
        void* const object = slots_.object(index);
        slots_.mark(index);
        pool.free = slot.link;
        if (++pool.active > pool.peak) [[unlikely]]
            pool.peak = pool.active;
        activate(detail::SlotContent{object, index, prefab});
        return {index, ++slot.generation};
    }

    SlotHandle acquire_or_recycle(PrefabId prefab) {
        while (room(prefab) <= 0 && book(prefab).by_age.first != detail::none)
            release_with_care(book(prefab).by_age.first, true);
        return acquire_with_care(prefab);
    }

    SlotHandle acquire_with_care(PrefabId prefab) {
        if (room(prefab) <= 0)
            return {};
        if (book(prefab).free == detail::no_index) [[unlikely]]
            return acquire_new(prefab);
        return hand_out(take_free(prefab));
    }

    SPAWNWELL_DETAIL_APART SlotHandle acquire_new(PrefabId prefab) {
        if (!book(prefab).open && book(prefab).options.poolable) {
            open_pool(prefab, book(prefab).options);
            return acquire_with_care(prefab);
        }
        if (book(prefab).made >= book(prefab).options.limit())
            return {};
        const bool grows = book(prefab).open && !is_cold(prefab);
        const SlotHandle handle = hand_out(make(prefab));
        if (grows) {
            ++book(prefab).grown;
            detail::Guard undo([this, handle] { discard(handle); });
            if (keeper_ != nullptr)
                keeper_->grew(prefab);
            undo.dismiss();
        }
        return handle;
    }

    SlotHandle hand_out(std::uint32_t index) {
        const SlotHandle handle(index, ++slots_[index].generation);
        const PrefabId prefab = slots_[index].prefab;
        void* const object = slots_.object(index);
        if (object != nullptr)
            slots_.mark(index);
        Book& pool = book(prefab);
        pool.peak = (std::max)(pool.peak, ++pool.active);
        if (pool.options.recycles())
            ages_.add_newest(pool.by_age, index);
        tell_capacity(prefab);
        if (keeper_ != nullptr) {
            detail::Guard undo([this, handle] { discard(handle); });
            keeper_->activate({object, index, prefab});
            undo.dismiss();
        }
        return handle;
    }

    std::uint32_t make(PrefabId prefab) {
        return add(prefab,
                   [&](std::uint32_t index) { return keeper_ != nullptr ? keeper_->make(prefab, index) : nullptr; });
    }

    // The slot is counted first, so that a hook that pops cannot take a fixed pool past its size.
    template <class Make>
    std::uint32_t add(PrefabId prefab, Make make_object) {
        if (vacant_ == detail::no_index) {
            reserve_for_owner(slots_.size() + 1);
            if (ages_.is_used())
                ages_.fit(slots_.size() + 1);
            slots_.add(number_.start());
            vacant_ = static_cast<std::uint32_t>(slots_.size() - 1);
        }
        const std::uint32_t index = std::exchange(vacant_, slots_[vacant_].link);
        slots_[index].prefab = prefab;
        ++book(prefab).made;
        ++made_;
        detail::Guard undo([this, index] { vacate(index); });
        slots_.set_object(index, make_object(index));
        undo.dismiss();
        review(prefab);
        return index;
    }

    std::uint32_t take_free(PrefabId prefab) {
        Book& pool = book(prefab);
        return std::exchange(pool.free, slots_[pool.free].link);
    }

    void shelve(std::uint32_t index) { slots_[index].link = std::exchange(book(slots_[index].prefab).free, index); }

    SPAWNWELL_DETAIL_APART void release_with_care(std::uint32_t index, bool recycled = false) {
        end_use(index, recycled);
        detail::Guard discard([this, index] { discard_active(index); });
        const bool can_stay = keeper_ == nullptr || keeper_->deactivate(content(index), is_wanted(index));
        discard.dismiss();
        finish_release(index, can_stay);
    }

    SPAWNWELL_DETAIL_APART void finish_changed_release(std::uint32_t index) {
        finish_release(index, keeper_->is_current(content(index)));
    }

    void finish_release(std::uint32_t index, bool can_stay) {
        if (!can_stay || !is_wanted(index))
            return discard_active(index);
        const PrefabId prefab = slots_[index].prefab;
        shelve(index);
        --book(prefab).active;
        tell_capacity(prefab);
    }

    void end_use(std::uint32_t index, bool recycled = false) {
        Slot& slot = slots_[index];
        const SlotHandle handle(index, slot.generation);
        const std::uint32_t flags = std::exchange(slot.flags, 0);
        slots_.unmark(index);
        slot.generation = (flags & Slot::loaded) != 0 ? number_.start() : slot.generation + 1;
        if (Book& pool = book(slot.prefab); pool.options.recycles())
            ages_.remove(pool.by_age, index);
        if ((flags & Slot::claimed) != 0)
            owner_->slot_lost(handle, recycled);
    }

    SPAWNWELL_DETAIL_APART void discard(SlotHandle handle) {
        if (contains(handle)) {
            end_use(handle.index());
            discard_active(handle.index());
        }
    }

    void discard_all() {
        for_each_slot([this](PrefabId /*prefab*/, SlotHandle handle) { discard(handle); });
    }

    SPAWNWELL_DETAIL_APART void discard_active(std::uint32_t index) {
        const PrefabId prefab = slots_[index].prefab;
        destroy(index);
        --book(prefab).active;
        tell_capacity(prefab);
    }

    void destroy(std::uint32_t index) {
        if (keeper_ != nullptr)
            keeper_->destroy(content(index));
        vacate(index);
    }

    void vacate(std::uint32_t index) {
        Slot& slot = slots_[index];
        const PrefabId prefab = std::exchange(slot.prefab, {});
        Book& pool = book(prefab);
        --pool.made;
        --made_;
        pool.surplus -= std::min<std::size_t>(pool.surplus, 1);
        if (slot.generation != detail::last_generation)
            slot.link = std::exchange(vacant_, index);
        review(prefab);
    }

    [[nodiscard]] bool is_bounded(PrefabId prefab) const {
        return book(prefab).limit != static_cast<std::int64_t>(PoolOptions::unlimited);
    }

    void tell_capacity(PrefabId prefab) {
        if (is_bounded(prefab))
            tell_owner(prefab);
    }

    void tell_owner(PrefabId prefab) {
        if (book(prefab).is_watched)
            owner_->room_changed(prefab);
    }

    detail::NameTable<PrefabId> names_;
    // How many names there are.
    std::size_t known_ = 0;
    std::pmr::vector<Book> pools_;
    std::pmr::vector<Settings> settings_;
    detail::SlotPages slots_;
    detail::SlotKeeper* keeper_ = nullptr;
    std::uint32_t vacant_ = detail::no_index;
    std::size_t made_ = 0;
    // The sum of the open pools' sizes.
    std::size_t sizes_ = 0;
    detail::AgeOrder ages_;
    // A rollback can take `number_` back to an earlier one.
    detail::PoolNumber number_ = detail::PoolNumber::next();
    detail::PoolNumber newest_number_ = number_;
    // Made by the first scheduler, with memory for so many slots.
    std::shared_ptr<detail::TableOwner> owner_;
    std::size_t owners_slots_ = 0;
};

} // namespace spawnwell
