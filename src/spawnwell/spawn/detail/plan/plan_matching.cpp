#include "spawnwell/spawn/detail/plan/plan_matching.hpp"

#include <unordered_map>

namespace spawnwell::detail {

namespace {

template <class Part>
std::vector<Index> match_by_identity(const std::vector<Part>& before, const std::vector<Part>& after) {
    std::unordered_map<std::uint64_t, Index> places;
    for (Index i = 0; i < after.size(); ++i)
        places.emplace(after[i].identity, i);
    std::vector<Index> matches;
    for (const Part& part : before) {
        const auto found = places.find(part.identity);
        matches.push_back(found != places.end() ? found->second : none);
    }
    return matches;
}

} // namespace

PlanMatching::PlanMatching(const Plan& before)
    : lists(before.lists.size(), none), spawners(before.spawners.size(), none),
      points(before.chapter.points.size(), none) {}

PlanMatching::PlanMatching(const Plan& before, const Plan& after)
    : lists(match_by_identity(before.lists, after.lists)),
      spawners(match_by_identity(before.spawners, after.spawners)) {
    for (const Point& old : before.chapter.points) {
        const auto found = after.points.find(old.name);
        points.push_back(found != after.points.end() ? found->second : none);
    }
}

} // namespace spawnwell::detail
