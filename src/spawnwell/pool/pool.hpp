#pragma once

#include "spawnwell/pool/detail/guard.hpp"
#include "spawnwell/pool/detail/recipe.hpp"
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
    [[nodiscard]] Handle<T> pop() {
        if (free_ == detail::no_index) [[unlikely]]
            return pop_new();
        const auto index = static_cast<std::uint32_t>(free_);
        const Slot slot = slots_.at(index);
        free_ = slot.state->next;
        return hand_out(index, slot);
    }

    [[nodiscard]] Lease<Pool> lease() { return {*this, pop()}; }

    /// Resets the object and takes it back. False, with no effect, for a stale or null handle.
    bool push(Handle<T> handle) {
        if (!contains(handle)) [[unlikely]]
            return false;
        const std::uint32_t index = handle.index();
        const Slot slot = slots_.at(index);
        const std::uint32_t generation = ++slot.state->generation;
        --active_;
        detail::Guard discard([this, index] { destroy(index); });
        if (hooks_.on_release) [[unlikely]]
            hooks_.on_release(slot.object());
        detail::Lifecycle::deactivate(slot.object());
        if (generation == detail::last_generation) [[unlikely]]
            return true;
        if constexpr (Resetting == Reset::on)
            recipe_.reset(slot.object());
        discard.dismiss();
        shelve(index, slot);
        return true;
    }

    [[nodiscard]] bool contains(Handle<T> handle) const {
        return slots_.has_memory(handle.index()) &&
               detail::matches(slots_.at(handle.index()).state->generation, handle);
    }

    /// Null for a stale or null handle.
    [[nodiscard]] T* get(Handle<T> handle) { return find(handle); }
    [[nodiscard]] const T* get(Handle<T> handle) const { return find(handle); }

    /// Aborts with a message on a stale or null handle.
    T& operator[](Handle<T> handle) { return detail::dereference(find(handle), "Pool", handle); }
    const T& operator[](Handle<T> handle) const { return detail::dereference(find(handle), "Pool", handle); }

    /// Calls `visit(object)` or `visit(handle, object)` for each active object. It may pop and push.
    template <class Visit>
    void for_each(Visit&& visit) {
        for (std::size_t index = 0, end = slots_.end_index(); index < end; ++index) {
            if (!slots_.has_memory(index))
                continue;
            const Slot slot = slots_.at(index);
            if (!detail::is_in_use(slot.state->generation))
                continue;
            if constexpr (std::is_invocable_v<Visit&, T&>)
                visit(slot.object());
            else
                visit(Handle<T>(static_cast<std::uint32_t>(index), slot.state->generation), slot.object());
        }
    }

    /// What was popped and has not returned.
    [[nodiscard]] std::vector<Handle<T>> outstanding() const {
        std::vector<Handle<T>> handles;
        for (std::uint32_t index = 0; index < slots_.end_index(); ++index) {
            if (slots_.has_memory(index) && detail::is_in_use(slots_.at(index).state->generation))
                handles.emplace_back(index, slots_.at(index).state->generation);
        }
        return handles;
    }

    /// Null if the pool has a factory.
    [[nodiscard]] const T* get_original() const { return recipe_.original(); }

    /// Reassigns the free objects now, and the active ones when they return.
    void set_original(T original) {
        recipe_.set(std::move(original));
        // After a throw, no object may be left with the old values.
        detail::Guard discard([this] { trim(0); });
        for (std::size_t index = free_; index != detail::no_index; index = slots_.at(index).state->next) {
            const Slot slot = slots_.at(index);
            slot.cell->show();
            recipe_.reset(slot.object());
            slot.cell->hide();
        }
        discard.dismiss();
    }

    /// Makes up to `objects` of those that the pool lacks for its size. True once it lacks none.
    bool warm(std::size_t objects = PoolOptions::unlimited) {
        for (; objects > 0 && made_ < options_.size; --objects) {
            const std::uint32_t index = make();
            if (index == detail::no_index)
                return true;
            shelve(index, slots_.at(index));
        }
        return made_ >= options_.size;
    }

    bool warm_for(std::chrono::nanoseconds budget) { return detail::warm_for(*this, budget); }

    /// Destroys free objects until `keep` objects are left in all, and frees the chunks that this empties.
    void trim(std::size_t keep) {
        // Those that growth made go first, because only their memory can be given back.
        std::uint32_t doomed = detail::no_index;
        std::size_t surplus = made_ > keep ? made_ - keep : 0;
        unlink_free(options_.size, surplus, doomed);
        unlink_free(0, surplus, doomed);
        while (doomed != detail::no_index)
            destroy(std::exchange(doomed, slots_.at(doomed).state->next));
        slots_.free_empty_chunks();
    }

    void trim() { trim(options_.size); }

    /// Destroys every object, active or not. Every handle goes stale; later pops make new objects.
    void clear() {
        for_each([this](Handle<T> handle, T& /*object*/) {
            ++slots_.at(handle.index()).state->generation;
            --active_;
            destroy(handle.index());
        });
        trim(0);
    }

    [[nodiscard]] PoolCounts counts() const { return {made_, active_, made_ - active_, peak_, grown_}; }
    [[nodiscard]] const PoolOptions& options() const { return options_; }
    void reset_peak() { peak_ = active_; }

private:
    using Slot = typename detail::StableSlots<T>::Slot;

    // Once this has finished, a throw while warming runs the destructor.
    template <class Source>
    Pool(std::in_place_t /*tag*/, Source source, PoolOptions options, Hooks<T> hooks, std::pmr::memory_resource* memory)
        : slots_(std::min(options.size, PoolOptions::unlimited), memory), options_(options), hooks_(std::move(hooks)),
          recipe_(std::move(source)) {}

    void warm_if_asked() {
        if (options_.warm_up == WarmUp::at_once)
            warm();
    }

    [[nodiscard]] T* find(Handle<T> handle) const {
        return contains(handle) ? &slots_.at(handle.index()).object() : nullptr;
    }

    Handle<T> hand_out(std::uint32_t index, Slot slot) {
        const Handle<T> handle(index, ++slot.state->generation);
        if (++active_ > peak_) [[unlikely]]
            peak_ = active_;
        slot.cell->show();
        detail::Lifecycle::activate(slot.object());
        if (hooks_.on_get) [[unlikely]]
            run_or_return(handle, [this, slot] { hooks_.on_get(slot.object()); });
        return handle;
    }

    // If a hook throws during a pop, nobody gets the handle, so the object must not stay in use.
    template <class Hook>
    void run_or_return(Handle<T> handle, Hook hook) {
        detail::Guard undo([this, handle] {
            if (contains(handle)) {
                ++slots_.at(handle.index()).state->generation;
                --active_;
                destroy(handle.index());
            }
        });
        hook();
        undo.dismiss();
    }

    Handle<T> pop_new() {
        const std::uint32_t index = made_ < options_.limit() ? make() : detail::no_index;
        if (index == detail::no_index)
            return {};
        const bool grew = made_ > options_.size;
        const Handle<T> handle = hand_out(index, slots_.at(index));
        if (grew) {
            ++grown_;
            run_or_return(handle, [this] { detail::call_if_set(hooks_.on_grow, PrefabId{}, counts()); });
        }
        return handle;
    }

    std::uint32_t make() {
        const std::uint32_t index = slots_.take_vacant();
        if (index == detail::no_index)
            return index;
        ++made_;
        detail::Guard vacate([this, index] {
            --made_;
            slots_.vacate(index);
        });
        slots_.at(index).cell->show();
        T* object = recipe_.make(slots_.at(index).cell);
        detail::Guard unmake([object] { std::destroy_at(object); });
        detail::Lifecycle::created(*object);
        detail::call_if_set(hooks_.on_create, *object);
        unmake.dismiss();
        vacate.dismiss();
        return index;
    }

    void shelve(std::uint32_t index, Slot slot) {
        slot.cell->hide();
        slot.state->next = static_cast<std::uint32_t>(free_);
        free_ = index;
    }

    void destroy(std::uint32_t index) {
        const Slot slot = slots_.at(index);
        slot.cell->show();
        detail::call_if_set(hooks_.on_destroy, slot.object());
        std::destroy_at(&slot.object());
        --made_;
        slots_.vacate(index);
    }

    // Moves up to `count` free objects with an index of `from` or more to the list `doomed`.
    void unlink_free(std::size_t from, std::size_t& count, std::uint32_t& doomed) {
        auto head = static_cast<std::uint32_t>(free_);
        for (std::uint32_t* link = &head; count > 0 && *link != detail::no_index;) {
            std::uint32_t& next = slots_.at(*link).state->next;
            if (*link < from) {
                link = &next;
                continue;
            }
            const std::uint32_t index = std::exchange(*link, next);
            next = std::exchange(doomed, index);
            --count;
        }
        free_ = head;
    }

    // Wider than an index, so that the compiler knows that writing a slot's state leaves it alone.
    std::size_t free_ = detail::no_index;
    std::size_t active_ = 0;
    std::size_t peak_ = 0;
    detail::StableSlots<T> slots_;
    std::size_t made_ = 0;
    std::size_t grown_ = 0;
    PoolOptions options_;
    Hooks<T> hooks_;
    detail::Recipe<T> recipe_;
};

} // namespace spawnwell
