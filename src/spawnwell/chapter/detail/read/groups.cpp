#include "spawnwell/chapter/detail/read/read.hpp"

#include <map>

namespace spawnwell::detail {

namespace {

// By a group's name, the names of its points.
using PointGroups = std::map<std::string, std::vector<std::string_view>, std::less<>>;

PointGroups read_groups(const Field& points) {
    PointGroups groups;
    if (!points.is(Node::Kind::object))
        return groups;
    std::map<std::string, Place, std::less<>> first_uses;
    for (const Member& point : points.node().members) {
        if (auto group = Field(points.reading(), point.value->find("group"), "group").name()) {
            groups[group->name].push_back(point.key);
            first_uses.try_emplace(std::move(group->name), group->place);
        }
    }
    for (const Member& point : points.node().members) {
        if (const auto use = first_uses.find(point.key); use != first_uses.end())
            points.reading().report.add(Code::duplicate_key, use->second,
                                        join(in_quotes(point.key), " is the name of a point and of a group"),
                                        "Rename one of the two.");
    }
    for (auto& [name, members] : groups)
        std::sort(members.begin(), members.end());
    return groups;
}

} // namespace

void expand_groups(const Field& points, Chapter& chapter) {
    constexpr std::size_t most_uses = 10'000'000;
    const PointGroups groups = read_groups(points);
    if (groups.empty())
        return;
    std::size_t uses = 0;
    const auto expand = [&](Spawner& spawner) {
        for (Reference& name : std::exchange(spawner.at, {})) {
            const auto group = groups.find(name.name);
            if (group == groups.end()) {
                spawner.at.push_back(std::move(name));
            } else if (uses <= most_uses && (uses += group->second.size()) <= most_uses) {
                for (const std::string_view point : group->second)
                    spawner.at.emplace_back(std::string(point), name.place);
            }
        }
    };
    std::for_each(chapter.spawners.begin(), chapter.spawners.end(), expand);
    for (Wave& wave : chapter.waves)
        std::for_each(wave.spawners.begin(), wave.spawners.end(), expand);
    if (uses > most_uses)
        points.reading().report.add(Code::over_limit, points.place(),
                                    join("the spawners' groups may stand for ", most_uses, " points in all, at most"));
}

} // namespace spawnwell::detail
