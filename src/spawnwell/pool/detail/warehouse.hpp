#pragma once

#include "spawnwell/pool/detail/stock.hpp"
#include "spawnwell/pool/detail/table_access.hpp"

#include <vector>

namespace spawnwell::detail {

// The objects behind a PoolManager's table. A prefab whose type changes gets a new stock, and the old one lasts
// until its objects have returned.
template <class T>
class Warehouse final : public SlotKeeper {
public:
    Warehouse(SlotTable& table, Hooks<T> hooks, std::pmr::memory_resource* memory)
        : table_(table), hooks_(std::move(hooks)), stocks_(memory), kinds_(memory) {
        TableAccess::set_keeper(table_, this);
    }

    Warehouse(const Warehouse&) = delete;
    Warehouse& operator=(const Warehouse&) = delete;
    ~Warehouse() {
        table_.clear();
        for (const Entry& entry : stocks_) {
            if (entry.stock != nullptr)
                entry.stock->dispose(stocks_.get_allocator());
        }
    }

    [[nodiscard]] Stock<T>* stock_of(PrefabId prefab) const {
        const bool has_one = prefab.index() < kinds_.size() && kinds_[prefab.index()] != no_index;
        return has_one ? stocks_[kinds_[prefab.index()]].stock : nullptr;
    }

    // `source` is a U or a Factory<U>.
    template <class U, class Source>
    void set_recipe(PrefabId prefab, Source source) {
        Stock<T>* stock = stock_of(prefab);
        if (stock == nullptr || !stock->template holds<U>()) {
            replace_stock<U>(prefab, std::move(source));
            return;
        }
        static_cast<StockOf<T, U>*>(stock)->recipe().set(std::move(source));
        // After a throw, no object may be left with the old values. A factory's reset knows nothing of new ones.
        Guard discard([&] { table_.trim(prefab, 0); });
        if (stock->original() == nullptr)
            return;
        TableAccess::for_each_free(table_, prefab, [stock](SlotContent content) {
            stock->show(object_of(content));
            stock->reset(*object_of(content));
            stock->hide(object_of(content));
        });
        discard.dismiss();
    }

    template <class U>
    void adopt(PrefabId prefab, U&& object) {
        auto* stock = static_cast<StockOf<T, U>*>(stock_of(prefab));
        TableAccess::add_free(table_, prefab, [&](std::uint32_t /*index*/) {
            return finish(prefab, stock->adopt(std::forward<U>(object)), true);
        });
    }

    [[nodiscard]] bool can_make(PrefabId prefab) const override { return stock_of(prefab) != nullptr; }

    SlotContent make(PrefabId prefab, std::uint32_t /*index*/) override {
        Stock<T>* stock = stock_of(prefab);
        if (stock == nullptr)
            return {};
        if (table_.has_pool(prefab))
            stock->reserve(table_.options(prefab).size);
        return finish(prefab, stock->make(), false);
    }

    void activate(SlotContent content) override {
        if (content.object == nullptr)
            return;
        if constexpr (poison_step > 1)
            stocks_[content.kind].stock->show(object_of(content));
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
        Stock<T>* stock = stocks_[content.kind].stock;
        stock->reset(*object_of(content));
        if constexpr (poison_step > 1)
            stock->hide(object_of(content));
        return true;
    }

    void destroy(SlotContent content) override {
        if (content.object == nullptr)
            return;
        Stock<T>* stock = stocks_[content.kind].stock;
        stock->show(object_of(content));
        call_if_set(hooks_.on_destroy, *object_of(content));
        stock->destroy(*object_of(content));
        drop_if_unused(content.kind);
    }

    void grew(PrefabId prefab) override { call_if_set(hooks_.on_grow, prefab, table_.counts(prefab)); }

    void forget(PrefabId prefab) override {
        if (stock_of(prefab) != nullptr)
            drop_if_unused(std::exchange(kinds_[prefab.index()], no_index));
    }

private:
    struct Entry {
        Stock<T>* stock = nullptr;
        PrefabId prefab;
    };

    static T* object_of(SlotContent content) { return static_cast<T*>(content.object); }

    SlotContent finish(PrefabId prefab, T* object, bool needs_reset) {
        const std::uint32_t kind = kinds_[prefab.index()];
        Stock<T>* stock = stocks_[kind].stock;
        Guard undo([&] { stock->destroy(*object); });
        Lifecycle::created(*object);
        call_if_set(hooks_.on_create, *object);
        if (needs_reset) {
            Lifecycle::deactivate(*object);
            stock->reset(*object);
        }
        undo.dismiss();
        stock->hide(object);
        return {object, kind};
    }

    template <class U, class Source>
    void replace_stock(PrefabId prefab, Source source) {
        kinds_.resize((std::max)(kinds_.size(), table_.prefab_count()), no_index);
        if (spare_ == no_index) {
            stocks_.emplace_back();
            spare_ = static_cast<std::uint32_t>(stocks_.size() - 1);
        }
        std::pmr::polymorphic_allocator<> allocator = stocks_.get_allocator();
        Stock<T>* stock = allocator.new_object<StockOf<T, U>>(std::move(source), allocator.resource());
        const std::uint32_t kind = std::exchange(spare_, stocks_[spare_].prefab.index());
        stocks_[kind] = {stock, prefab};
        const std::uint32_t old_kind = std::exchange(kinds_[prefab.index()], kind);
        if (old_kind != no_index)
            drop_if_unused(old_kind);
        table_.trim(prefab, 0);
    }

    void drop_if_unused(std::uint32_t kind) {
        Entry& entry = stocks_[kind];
        if (kinds_[entry.prefab.index()] == kind || !entry.stock->is_empty())
            return;
        entry.stock->dispose(stocks_.get_allocator());
        entry = {nullptr, PrefabId(std::exchange(spare_, kind))};
    }

    SlotTable& table_;
    Hooks<T> hooks_;
    std::pmr::vector<Entry> stocks_;
    // For each prefab, its place in `stocks_`.
    std::pmr::vector<std::uint32_t> kinds_;
    // The first unused entry. Each names the next in its `prefab`.
    std::uint32_t spare_ = no_index;
};

} // namespace spawnwell::detail
