#pragma once

#include "spawnwell/pool/detail/slot_listeners.hpp"
#include "spawnwell/spawn/event.hpp"

#include <vector>

namespace spawnwell::detail {

// Stands where a PoolManager's objects would be, and writes down what the game must do to its own.
class ObjectJournal final : public SlotKeeper {
public:
    void reserve(std::size_t objects) { changes_.reserve(objects * 4 + 16); }
    [[nodiscard]] bool empty() const { return changes_.empty(); }

    ObjectChange take() {
        const ObjectChange change = changes_[read_++];
        if (read_ == changes_.size()) {
            changes_.clear();
            read_ = 0;
        }
        return change;
    }

private:
    void* make(PrefabId prefab, std::uint32_t index) override {
        note(ObjectChange::Action::make, {nullptr, index, prefab});
        return nullptr;
    }
    void activate(SlotContent content) override { note(ObjectChange::Action::show, content); }
    bool deactivate(SlotContent content, bool keep) override {
        note(ObjectChange::Action::hide, content);
        return keep;
    }
    void destroy(SlotContent content) override { note(ObjectChange::Action::destroy, content); }
    [[nodiscard]] bool is_current(SlotContent /*content*/) const override { return true; }
    [[nodiscard]] ResetCall reset_call(PrefabId /*prefab*/) const override { return {}; }
    [[nodiscard]] bool can_make(PrefabId /*prefab*/) const override { return true; }
    [[nodiscard]] bool has_originals() const override { return false; }
    void grew(PrefabId /*prefab*/) override {}
    void forget(PrefabId /*prefab*/) override {}

    void note(ObjectChange::Action action, SlotContent content) {
        changes_.push_back({action, content.index, content.prefab});
    }

    std::vector<ObjectChange> changes_;
    std::size_t read_ = 0;
};

} // namespace spawnwell::detail
