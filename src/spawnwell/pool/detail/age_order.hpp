#pragma once

#include "spawnwell/detail/slab.hpp"

#include <algorithm>
#include <memory_resource>

namespace spawnwell::detail {

// Lists slots in the order in which they were popped, for pools that recycle. Other pools leave it empty.
class AgeOrder {
public:
    explicit AgeOrder(std::pmr::memory_resource* memory) : nodes_(memory) {}

    [[nodiscard]] bool is_used() const { return !nodes_.empty(); }
    // For indices below `slots`.
    void fit(std::size_t slots) { nodes_.resize((std::max)(slots, nodes_.size())); }

    void add_newest(List& list, Index slot) { list.append<&Node::links>(nodes_, slot); }
    void remove(List& list, Index slot) { list.unlink<&Node::links>(nodes_, slot); }

    // Calls `visit(slot)`, oldest first.
    template <class Visit>
    void for_each(const List& list, Visit visit) const {
        list.for_each<&Node::links>(nodes_, visit);
    }

private:
    struct Node {
        Links links;
    };

    std::pmr::vector<Node> nodes_;
};

} // namespace spawnwell::detail
