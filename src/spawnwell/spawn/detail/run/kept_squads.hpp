#pragma once

#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"

namespace spawnwell::detail {

// Counts what is left of each pick of a spawner that keeps squads: its living monsters and waiting children.
class KeptSquads {
public:
    void reserve(std::size_t squads) {
        members_.reserve(squads);
        numbers_.reserve(squads);
    }
    void clear() { members_.clear(); }

    // Gives the squad that a member is about to join: `squad`, unless that is `none` or all of it is gone.
    Index join(Index squad) { return squad != none && members_[squad] > 0 ? squad : members_.add(0); }
    // Gives by how much that changes the number of living squads.
    std::int64_t add_members(Index squad, std::int64_t change);

    // `data` must have its monsters and entries already.
    void save(SchedulerData& data);
    // Into cleared squads, and before the other parts: it renumbers the squads in the data's origins, of which a
    // restore may have dropped some. The counts are left at 0.
    void restore(SchedulerData& data);

    // `members` is a recount, by squad.
    [[nodiscard]] std::string_view validate(std::span<const std::int64_t> members) const;
    [[nodiscard]] Index end_index() const { return members_.end_index(); }

private:
    Slab<std::int64_t> members_;
    // Scratch: each squad's number in a snapshot.
    std::vector<Index> numbers_;
};

} // namespace spawnwell::detail
