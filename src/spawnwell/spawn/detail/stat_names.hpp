#pragma once

#include "spawnwell/pool/detail/name_table.hpp"
#include "spawnwell/pool/id.hpp"

#include <array>

namespace spawnwell {
struct StatTag;
}

namespace spawnwell::detail {

// One scheduler's view of the stat names that all on its table share. It notes those that the game has read and the
// chapter does not have, with no allocation.
class StatNames {
public:
    explicit StatNames(NameTable<Id<StatTag>>& ids) : ids_(ids) {}

    Id<StatTag> add(std::string_view name) { return ids_.add(name); }
    [[nodiscard]] Id<StatTag> find(std::string_view name) const { return ids_.find(name); }
    [[nodiscard]] std::string_view name(Id<StatTag> id) const { return ids_.name(id); }
    [[nodiscard]] std::size_t size() const { return ids_.size(); }

    // `has_stat` goes by id, and must last until the next call. The notes start anew.
    void set_chapter(const std::vector<bool>& has_stat) {
        has_stat_ = &has_stat;
        misses_size_ = taken_ = 0;
    }

    [[nodiscard]] bool is_in_chapter(Id<StatTag> id) const {
        return has_stat_ != nullptr && id.index() < has_stat_->size() && (*has_stat_)[id.index()];
    }

    // Once the notes are full, further names go unreported.
    void note_if_unknown(Id<StatTag> id, std::string_view stat) const {
        if (is_in_chapter(id) || stat.size() >= misses_.size() - misses_size_)
            return;
        for (std::size_t next = 0; next < misses_size_;) {
            if (read_miss(next) == stat)
                return;
        }
        misses_size_ += stat.copy(misses_.data() + misses_size_, stat.size());
        misses_[misses_size_++] = '\0';
    }

    // Calls `visit(name)` for each note that it has not given before.
    template <class Visit>
    void take_misses(Visit visit) {
        while (taken_ < misses_size_)
            visit(read_miss(taken_));
    }

private:
    std::string_view read_miss(std::size_t& offset) const {
        const std::string_view miss(misses_.data() + offset);
        offset += miss.size() + 1;
        return miss;
    }

    NameTable<Id<StatTag>>& ids_;
    const std::vector<bool>* has_stat_ = nullptr;
    // Each name ends with a NUL.
    mutable std::array<char, 512> misses_{};
    mutable std::size_t misses_size_ = 0;
    std::size_t taken_ = 0;
};

} // namespace spawnwell::detail
