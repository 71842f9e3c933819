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
        : table_(table), hooks_(std::move(hooks)), storages_(memory), kinds_(memory) {
        TableAccess::set_keeper(table_, this);
    }

    PrefabObjects(const PrefabObjects&) = delete;
    PrefabObjects& operator=(const PrefabObjects&) = delete;
    ~PrefabObjects() {
        table_.clear();
        for (const Entry& entry : storages_) {
            if (entry.storage != nullptr)
                entry.storage->dispose(storages_.get_allocator());
        }
    }

    [[nodiscard]] TypedStorage<T>* storage_of(PrefabId prefab) const {
        const bool has_one = prefab.index() < kinds_.size() && kinds_[prefab.index()] != no_index;
        return has_one ? storages_[kinds_[prefab.index()]].storage : nullptr;
    }

    // `source` is a U or a Factory<U>.
    template <class U, class Source>
    void set_prototype(PrefabId prefab, Source source) {
        TypedStorage<T>* storage = storage_of(prefab);
        if (storage == nullptr || !storage->template holds<U>()) {
            replace_storage<U>(prefab, std::move(source));
            return;
        }
        static_cast<StorageOf<T, U>*>(storage)->prototype().set(std::move(source));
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
            return finish(prefab, storage->adopt(std::forward<U>(object)), true);
        });
    }

    [[nodiscard]] bool can_make(PrefabId prefab) const override { return storage_of(prefab) != nullptr; }

    [[nodiscard]] bool can_move_objects() const override { return true; }

    SlotContent make(PrefabId prefab, std::uint32_t /*index*/) override {
        TypedStorage<T>* storage = storage_of(prefab);
        if (storage == nullptr)
            return {};
        if (table_.has_pool(prefab))
            storage->reserve(table_.options(prefab).size);
        return finish(prefab, storage->make(), false);
    }

    void activate(SlotContent content) override {
        if (content.object == nullptr)
            return;
        if constexpr (poison_step > 1)
            storages_[content.kind].storage->show(object_of(content));
        Lifecycle::activate(*object_of(content));
        call_if_set(hooks_.on_get, *object_of(content));
    }

    bool deactivate(PrefabId prefab, SlotContent content, bool keep) override {
        if (content.object == nullptr)
            return false;
        call_if_set(hooks_.on_release, *object_of(content));
        Lifecycle::deactivate(*object_of(content));
        if (!keep || kinds_[prefab.index()] != content.kind)
            return false;
        TypedStorage<T>* storage = storages_[content.kind].storage;
        storage->reset(*object_of(content));
        if constexpr (poison_step > 1)
            storage->hide(object_of(content));
        return true;
    }

    void destroy(SlotContent content) override {
        if (content.object == nullptr)
            return;
        TypedStorage<T>* storage = storages_[content.kind].storage;
        storage->show(object_of(content));
        call_if_set(hooks_.on_destroy, *object_of(content));
        storage->destroy(*object_of(content));
        drop_if_unused(content.kind);
    }

    void grew(PrefabId prefab) override { call_if_set(hooks_.on_grow, prefab, table_.counts(prefab)); }

    void forget(PrefabId prefab) override {
        if (storage_of(prefab) != nullptr)
            drop_if_unused(std::exchange(kinds_[prefab.index()], no_index));
    }

private:
    struct Entry {
        TypedStorage<T>* storage = nullptr;
        PrefabId prefab;
    };

    static T* object_of(SlotContent content) { return static_cast<T*>(content.object); }

    SlotContent finish(PrefabId prefab, T* object, bool needs_reset) {
        const std::uint32_t kind = kinds_[prefab.index()];
        TypedStorage<T>* storage = storages_[kind].storage;
        Guard undo([&] { storage->destroy(*object); });
        Lifecycle::created(*object);
        call_if_set(hooks_.on_create, *object);
        if (needs_reset) {
            Lifecycle::deactivate(*object);
            storage->reset(*object);
        }
        undo.dismiss();
        storage->hide(object);
        return {object, kind};
    }

    template <class U, class Source>
    void replace_storage(PrefabId prefab, Source source) {
        kinds_.resize((std::max)(kinds_.size(), table_.prefab_count()), no_index);
        if (spare_ == no_index) {
            storages_.emplace_back();
            spare_ = static_cast<std::uint32_t>(storages_.size() - 1);
        }
        std::pmr::polymorphic_allocator<> allocator = storages_.get_allocator();
        TypedStorage<T>* storage = allocator.new_object<StorageOf<T, U>>(std::move(source), allocator.resource());
        const std::uint32_t kind = std::exchange(spare_, storages_[spare_].prefab.index());
        storages_[kind] = {storage, prefab};
        const std::uint32_t old_kind = std::exchange(kinds_[prefab.index()], kind);
        if (old_kind != no_index)
            drop_if_unused(old_kind);
        table_.trim(prefab, 0);
    }

    void drop_if_unused(std::uint32_t kind) {
        Entry& entry = storages_[kind];
        if (kinds_[entry.prefab.index()] == kind || !entry.storage->is_empty())
            return;
        entry.storage->dispose(storages_.get_allocator());
        entry = {nullptr, PrefabId(std::exchange(spare_, kind))};
    }

    SlotTable& table_;
    Hooks<T> hooks_;
    std::pmr::vector<Entry> storages_;
    // For each prefab, its place in `storages_`.
    std::pmr::vector<std::uint32_t> kinds_;
    // The first unused entry. Each names the next in its `prefab`.
    std::uint32_t spare_ = no_index;
};

} // namespace spawnwell::detail
