#pragma once

#include "spawnwell/pool/detail/table_access.hpp"
#include "spawnwell/pool/detail/typed_storage.hpp"

#include <vector>

namespace spawnwell::detail {

// The objects behind a PoolManager's table. A prefab whose type changes gets a new storage, and the old one lasts
// until its objects have returned.
template <class T>
class PrefabObjects final : public SlotKeeper {
public:
    PrefabObjects(SlotTable& table, Hooks<T> hooks, std::pmr::memory_resource* memory)
        : table_(table), hooks_(std::move(hooks)), storages_(memory) {
        TableAccess::set_keeper(table_, this);
    }

    PrefabObjects(const PrefabObjects&) = delete;
    PrefabObjects& operator=(const PrefabObjects&) = delete;
    ~PrefabObjects() {
        table_.clear();
        TableAccess::set_keeper(table_, nullptr);
        for (Storages& own : storages_) {
            own.retire();
            while (own.retired != nullptr)
                drop(own.retired);
        }
    }

    [[nodiscard]] TypedStorage<T>* storage_of(PrefabId prefab) const {
        return prefab.index() < storages_.size() ? storages_[prefab.index()].current : nullptr;
    }

    // `source` is a U or a Factory<U>.
    template <class U, class Source>
    void set_prototype(PrefabId prefab, Source source) {
        TypedStorage<T>* storage = storage_of(prefab);
        if (storage == nullptr || !storage->template holds<U>()) {
            replace_storage<U>(prefab, std::move(source));
            return;
        }
        static_cast<StorageOf<T, U>*>(storage)->set_prototype(std::move(source));
        TableAccess::review(table_, prefab);
        // After a throw, no object may be left with the old values. A factory's reset knows nothing of new ones.
        Guard discard([&] { table_.trim(prefab, 0); });
        if (storage->original() == nullptr)
            return;
        TableAccess::for_each_free(table_, prefab, [storage](SlotContent content) {
            storage->show(object_of(content));
            storage->reset(*object_of(content));
            storage->hide(object_of(content));
        });
        discard.dismiss();
    }

    template <class U>
    void adopt(PrefabId prefab, U&& object) {
        auto* storage = static_cast<StorageOf<T, U>*>(storage_of(prefab));
        TableAccess::add_free(table_, prefab, [&](std::uint32_t /*index*/) {
            return finish(*storage, storage->adopt(std::forward<U>(object)), true);
        });
    }

    // All that taking an object from a plain pool does to it.
    SPAWNWELL_DETAIL_HOT void activate_plain(SlotContent content) {
        if constexpr (poison_step > 1)
            storage_of(content.prefab)->show(object_of(content));
        Lifecycle::activate(*object_of(content));
    }

    [[nodiscard]] bool can_make(PrefabId prefab) const override { return storage_of(prefab) != nullptr; }

    [[nodiscard]] bool can_move_objects() const override { return true; }

    void* make(PrefabId prefab, std::uint32_t /*index*/) override {
        TypedStorage<T>* storage = storage_of(prefab);
        if (storage == nullptr)
            return nullptr;
        if (table_.has_pool(prefab))
            storage->reserve(table_.options(prefab).size);
        return finish(*storage, storage->make(), false);
    }

    void activate(SlotContent content) override {
        if (content.object == nullptr)
            return;
        if constexpr (poison_step > 1)
            owner_of(content)->show(object_of(content));
        Lifecycle::activate(*object_of(content));
        call_if_set(hooks_.on_get, *object_of(content));
    }

    bool deactivate(SlotContent content, bool keep) override {
        if (content.object == nullptr)
            return false;
        call_if_set(hooks_.on_release, *object_of(content));
        Lifecycle::deactivate(*object_of(content));
        if (!keep || !is_current(content))
            return false;
        TypedStorage<T>* storage = storage_of(content.prefab);
        storage->reset(*object_of(content));
        if constexpr (poison_step > 1)
            storage->hide(object_of(content));
        return true;
    }

    [[nodiscard]] bool is_current(SlotContent content) const override {
        const Storages& own = storages_[content.prefab.index()];
        return own.retired == nullptr || (own.current != nullptr && own.current->owns(object_of(content)));
    }

    [[nodiscard]] ResetCall reset_call(PrefabId prefab) const override {
        TypedStorage<T>* storage = storage_of(prefab);
        const bool has_all = storage != nullptr && storages_[prefab.index()].retired == nullptr &&
                             storage->object_count() == table_.counts(prefab).all;
        return has_all && !hooks_.on_get && !hooks_.on_release ? storage->reset_call() : ResetCall{};
    }

    void destroy(SlotContent content) override {
        if (content.object == nullptr)
            return;
        TypedStorage<T>* storage = owner_of(content);
        storage->show(object_of(content));
        call_if_set(hooks_.on_destroy, *object_of(content));
        storage->destroy(*object_of(content));
        if (storage != storage_of(content.prefab) && storage->object_count() == 0)
            drop_unused(content.prefab);
    }

    void grew(PrefabId prefab) override { call_if_set(hooks_.on_grow, prefab, table_.counts(prefab)); }

    void forget(PrefabId prefab) override {
        if (storage_of(prefab) != nullptr)
            set_current(prefab, nullptr);
    }

private:
    struct Storages {
        TypedStorage<T>* current = nullptr;
        // The newest of those before it.
        TypedStorage<T>* retired = nullptr;

        void retire() {
            if (current != nullptr) {
                current->older = retired;
                retired = std::exchange(current, nullptr);
            }
        }
    };

    static T* object_of(SlotContent content) { return static_cast<T*>(content.object); }

    // Found by address, which spares each slot a field that only a change of type needs.
    [[nodiscard]] TypedStorage<T>* owner_of(SlotContent content) const {
        if (is_current(content))
            return storage_of(content.prefab);
        TypedStorage<T>* storage = storages_[content.prefab.index()].retired;
        while (!storage->owns(object_of(content)))
            storage = storage->older;
        return storage;
    }

    T* finish(TypedStorage<T>& storage, T* object, bool needs_reset) {
        Guard undo([&] { storage.destroy(*object); });
        Lifecycle::created(*object);
        call_if_set(hooks_.on_create, *object);
        if (needs_reset) {
            Lifecycle::deactivate(*object);
            storage.reset(*object);
        }
        undo.dismiss();
        storage.hide(object);
        return object;
    }

    template <class U, class Source>
    void replace_storage(PrefabId prefab, Source source) {
        storages_.resize((std::max)(storages_.size(), table_.prefab_count()));
        std::pmr::polymorphic_allocator<> allocator = storages_.get_allocator();
        set_current(prefab, allocator.new_object<StorageOf<T, U>>(std::move(source), allocator.resource()));
        table_.trim(prefab, 0);
    }

    void set_current(PrefabId prefab, TypedStorage<T>* storage) {
        storages_[prefab.index()].retire();
        storages_[prefab.index()].current = storage;
        TableAccess::review(table_, prefab);
        drop_unused(prefab);
        TableAccess::review(table_, prefab);
    }

    // An original's destructor may call the pools, so the search starts anew after each.
    void drop_unused(PrefabId prefab) {
        for (TypedStorage<T>** link = &storages_[prefab.index()].retired; *link != nullptr;) {
            if ((*link)->object_count() > 0) {
                link = &(*link)->older;
            } else {
                drop(*link);
                link = &storages_[prefab.index()].retired;
            }
        }
    }

    void drop(TypedStorage<T>*& link) { std::exchange(link, link->older)->dispose(storages_.get_allocator()); }

    SlotTable& table_;
    Hooks<T> hooks_;
    // By prefab.
    std::pmr::vector<Storages> storages_;
};

} // namespace spawnwell::detail
