#pragma once

#include "spawnwell/detail/guard.hpp"
#include "spawnwell/pool/detail/age_order.hpp"
#include "spawnwell/pool/detail/prototype.hpp"
#include "spawnwell/pool/detail/stable_slots.hpp"
#include "spawnwell/pool/lease.hpp"

#include <utility>
#include <vector>

namespace spawnwell {

/// With `off`, an object comes out of a Pool as it went in. That suits types that the caller fills whole.
enum class Reset : std::uint8_t { on, off };

/// Clones of an original, made ahead and kept constructed. Last in, first out; addresses never move.
template <class T, Reset Resetting = Reset::on>
class Pool {
public:
    using HandleType = Handle<T>;

    explicit Pool(T original, PoolOptions options = {}, std::type_identity_t<Hooks<T>> hooks = {},
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : Pool(std::in_place, std::move(original), options, std::move(hooks), memory) {
        warm_if_asked();
    }

    explicit Pool(Factory<T> factory, PoolOptions options = {}, std::type_identity_t<Hooks<T>> hooks = {},
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : Pool(std::in_place, std::move(factory), options, std::move(hooks), memory) {
        warm_if_asked();
    }

    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { clear(); }

    /// Takes the object that returned last, or makes one more. Null if the pool is fixed and empty.
    [[nodiscard]] SPAWNWELL_DETAIL_HOT Handle<T> pop() {
        if (!slots_.is_top_plain() || slots_.top_free().index() >= plain_end_) [[unlikely]]
            return pop_elsewhere();
        const Handle<T> handle = slots_.top_free();
        slots_.take_plain();
        hand_out(handle, slots_.in_block(handle.index()));
        return handle;
    }

    [[nodiscard]] Lease<Pool> lease() { return {*this, pop()}; }

    /// Resets the object and takes it back. False, with no effect, for a stale or null handle.
    SPAWNWELL_DETAIL_HOT bool push(Handle<T> handle) {
        if (handle.index() >= plain_end_) [[unlikely]]
            return push_elsewhere(handle);
        return take_back<false>(handle, slots_.in_block(handle.index()));
    }

    [[nodiscard]] bool contains(Handle<T> handle) const { return find(handle) != nullptr; }

    /// Null for a stale or null handle.
    [[nodiscard]] T* get(Handle<T> handle) { return find(handle); }
    [[nodiscard]] const T* get(Handle<T> handle) const { return find(handle); }

    /// Aborts with a message on a stale or null handle.
    T& operator[](Handle<T> handle) { return detail::dereference(find(handle), "Pool", handle); }
    const T& operator[](Handle<T> handle) const { return detail::dereference(find(handle), "Pool", handle); }

    /// Calls `visit(object)` or `visit(handle, object)` for each active object. It may pop and push.
    template <class Visit>
    void for_each(Visit&& visit) {
        slots_.for_each_in_use([&visit](std::uint32_t index, Slot slot) {
            if constexpr (std::is_invocable_v<Visit&, T&>)
                visit(slot.object());
            else
                visit(Handle<T>(index, *slot.generation), slot.object());
        });
    }

    /// What was popped and has not returned.
    [[nodiscard]] std::vector<Handle<T>> outstanding() const {
        std::vector<Handle<T>> handles;
        for (std::uint32_t index = 0; index < slots_.end_index(); ++index) {
            if (slots_.has_memory(index) && detail::is_in_use(*slots_.at(index).generation))
                handles.emplace_back(index, *slots_.at(index).generation);
        }
        return handles;
    }

    /// Null if the pool has a factory.
    [[nodiscard]] const T* get_original() const { return prototype_.original(); }

    /// Reassigns the free objects now, and the active ones when they return.
    void set_original(T original) {
        prototype_.set(std::move(original));
        // After a throw, no object may be left with the old values.
        detail::Guard undo([this] { trim(0); });
        for (const SlotHandle free : slots_.free_slots()) {
            const Slot slot = slots_.at(free.index());
            slot.cell->show();
            prototype_.reset(slot.object());
            slot.cell->hide();
        }
        undo.dismiss();
    }

    /// Makes up to `objects` of those that the pool lacks for its size. True once it lacks none.
    bool warm(std::size_t objects = PoolOptions::unlimited) {
        for (; objects > 0 && made_ < options_.size; --objects) {
            const SlotHandle made = make();
            if (!made)
                return true;
            shelve(made, slots_.at(made.index()));
        }
        return made_ >= options_.size;
    }

    bool warm_for(std::chrono::nanoseconds budget) { return detail::warm_for(*this, budget); }

    /// Destroys free objects until `keep` objects are left in all, and frees the chunks that this empties.
    void trim(std::size_t keep) {
        if (made_ > keep) {
            // Those that growth made go first, because only their memory can be given back.
            slots_.unmark_free();
            const auto free = slots_.free_slots();
            std::partition(free.begin(), free.end(),
                           [this](SlotHandle one) { return slots_.is_in_block(one.index()); });
        }
        for (std::size_t surplus = made_ - (std::min)(made_, keep); surplus > 0 && !slots_.free_slots().empty();
             --surplus) {
            const std::uint32_t index = slots_.top_free().index();
            slots_.take_free();
            set_floor();
            destroy(index);
        }
        slots_.free_empty_chunks();
    }

    void trim() { trim(options_.size); }

    /// Destroys every object, active or not. Every handle goes stale; later pops make new objects.
    void clear() {
        for_each([this](Handle<T> handle, T& /*object*/) { discard(handle); });
        trim(0);
    }

    [[nodiscard]] PoolCounts counts() const { return {made_, active(), made_ - active(), peak_, grown_}; }
    [[nodiscard]] const PoolOptions& options() const { return options_; }
    void reset_peak() {
        peak_ = active();
        set_floor();
    }

    /// Makes the handles depend only on `seed` and the calls, as lockstep needs. False after the first pop.
    bool seed_handles(std::uint32_t seed) { return slots_.restart_at(detail::PoolNumber::seeded(seed).start()); }

private:
    using Slot = typename detail::StableSlots<T>::Slot;

    // Once this has finished, a throw while warming runs the destructor.
    template <class Source>
    Pool(std::in_place_t /*tag*/, Source source, PoolOptions options, Hooks<T> hooks, std::pmr::memory_resource* memory)
        : plain_end_(hooks.on_get || hooks.on_release || options.recycles()
                         ? 0
                         : (std::min)(options.size, PoolOptions::unlimited)),
          slots_((std::min)(options.size, PoolOptions::unlimited), memory), options_(options), hooks_(std::move(hooks)),
          prototype_(std::move(source)), ages_(memory) {}

    [[nodiscard]] std::size_t active() const { return made_ - slots_.free_slots().size(); }

    // A pop from above the floor neither finds the pool empty nor sets a new peak, so it need count nothing.
    void set_floor() { slots_.set_floor(made_ - (std::min)(made_, peak_)); }

    void warm_if_asked() {
        if (options_.warm_up == WarmUp::at_once)
            warm();
    }

    [[nodiscard]] SPAWNWELL_DETAIL_HOT T* find(Handle<T> handle) const {
        if (!slots_.is_in_block(handle.index())) [[unlikely]]
            return find_in_chunks(handle);
        return object_if_current(handle, slots_.in_block(handle.index()));
    }

    [[nodiscard]] T* find_in_chunks(Handle<T> handle) const {
        return slots_.has_memory(handle.index()) ? object_if_current(handle, slots_.at(handle.index())) : nullptr;
    }

    static T* object_if_current(Handle<T> handle, Slot slot) {
        if (!detail::matches(*slot.generation, handle)) [[unlikely]]
            return nullptr;
        return detail::never_null(&slot.object());
    }

    SPAWNWELL_DETAIL_HOT static void hand_out(Handle<T> handle, Slot slot) {
        *slot.generation = handle.generation();
        slot.cell->show();
        detail::Lifecycle::activate(slot.object());
    }

    template <bool WithHook>
    SPAWNWELL_DETAIL_HOT bool take_back(Handle<T> handle, Slot slot) {
        // The reset or the next pop will write to it, and this way it arrives together with the generation.
        detail::prefetch(slot.cell);
        if (!detail::matches(*slot.generation, handle)) [[unlikely]]
            return false;
        const std::uint32_t index = handle.index();
        const std::uint32_t generation = *slot.generation = (handle.generation() | 1U) + 1;
        slots_.begin_return();
        detail::Guard undo([this, index] {
            slots_.end_return();
            destroy(index);
        });
        if constexpr (WithHook)
            detail::call_if_set(hooks_.on_release, slot.object());
        detail::Lifecycle::deactivate<T>(slot.object());
        if (generation == detail::last_generation) [[unlikely]]
            return true;
        if constexpr (Resetting == Reset::on)
            prototype_.reset(slot.object());
        undo.dismiss();
        slots_.end_return();
        shelve({index, generation + 1}, slot);
        return true;
    }

    SPAWNWELL_DETAIL_APART bool push_elsewhere(Handle<T> handle) {
        if (!contains(handle))
            return false;
        forget_age(handle);
        return take_back<true>(handle, slots_.at(handle.index()));
    }

    void forget_age(Handle<T> handle) {
        if (options_.recycles())
            ages_.remove(by_age_, handle.index());
    }

    SPAWNWELL_DETAIL_APART Handle<T> pop_elsewhere() {
        while (by_age_.first != detail::none && slots_.free_slots().empty() && made_ >= options_.limit())
            push_elsewhere({by_age_.first, *slots_.at(by_age_.first).generation});
        const bool is_empty = slots_.free_slots().empty();
        const bool grows = is_empty && made_ >= options_.size;
        const Handle<T> handle = !is_empty ? slots_.top_free() : made_ < options_.limit() ? make() : SlotHandle{};
        if (!handle)
            return {};
        if (!is_empty)
            slots_.take_free();
        const Slot slot = slots_.at(handle.index());
        hand_out(handle, slot);
        if (options_.recycles())
            ages_.add_newest(by_age_, handle.index());
        peak_ = (std::max)(peak_, active());
        set_floor();
        grown_ += grows ? 1 : 0;

        // If a hook throws, nobody gets the handle, so the object must not stay in use.
        detail::Guard undo([this, handle] { discard(handle); });
        detail::call_if_set(hooks_.on_get, slot.object());
        if (grows)
            detail::call_if_set(hooks_.on_grow, PrefabId{}, counts());
        undo.dismiss();
        return handle;
    }

    // Gives the handle that the new object will have. Null when the indices are used up.
    SlotHandle make() {
        const SlotHandle handle = slots_.take_vacant();
        if (!handle)
            return handle;
        ++made_;
        set_floor();
        detail::Guard undo([this, handle] { vacate(handle.index()); });
        if (options_.recycles())
            ages_.fit(slots_.end_index());
        const Slot slot = slots_.at(handle.index());
        slot.cell->show();
        T* object = prototype_.make(slot.cell);
        detail::Guard unmake([object] { std::destroy_at(object); });
        detail::Lifecycle::created(*object);
        detail::call_if_set(hooks_.on_create, *object);
        unmake.dismiss();
        undo.dismiss();
        slot.mark();
        return handle;
    }

    SPAWNWELL_DETAIL_HOT void shelve(SlotHandle next, Slot slot) {
        slot.cell->hide();
        slots_.add_free(next);
    }

    void discard(Handle<T> handle) {
        if (contains(handle)) {
            forget_age(handle);
            ++*slots_.at(handle.index()).generation;
            destroy(handle.index());
        }
    }

    SPAWNWELL_DETAIL_APART void destroy(std::uint32_t index) {
        const Slot slot = slots_.at(index);
        slot.unmark();
        slot.cell->show();
        detail::call_if_set(hooks_.on_destroy, slot.object());
        std::destroy_at(&slot.object());
        vacate(index);
    }

    void vacate(std::uint32_t index) {
        slots_.vacate(index);
        --made_;
        set_floor();
    }

    // Below this index, a pop or push needs no chunk and calls no hook.
    std::size_t plain_end_;
    detail::StableSlots<T> slots_;
    std::size_t made_ = 0;
    std::size_t peak_ = 0;
    std::size_t grown_ = 0;
    PoolOptions options_;
    Hooks<T> hooks_;
    detail::Prototype<T> prototype_;
    // The active objects, if it recycles.
    detail::AgeOrder ages_;
    detail::List by_age_;
};

} // namespace spawnwell
