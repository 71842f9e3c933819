#pragma once

#include <functional>
#include <span>
#include <vector>

namespace spawnwell::detail {

// Calls `on_cycle` with the nodes of each cycle that it meets, and gives every node after those that it leads to.
// It works without recursion, because a chain can be long.
std::vector<std::size_t> sort_graph(const std::vector<std::vector<std::size_t>>& edges,
                                    const std::function<void(std::span<const std::size_t>)>& on_cycle);

} // namespace spawnwell::detail
