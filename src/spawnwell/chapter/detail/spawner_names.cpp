#include "spawnwell/chapter/detail/spawner_names.hpp"

#include "spawnwell/detail/text.hpp"

#include <algorithm>

namespace spawnwell::detail {

Groups::Groups(std::span<const Spawner> spawners) {
    for (std::size_t i = 0; i < spawners.size(); ++i) {
        if (spawners[i].name.empty())
            continue;
        const auto [place, is_new] = indices_.try_emplace(spawners[i].name, members.size());
        if (is_new)
            members.emplace_back();
        members[place->second].push_back(i);
    }
}

std::optional<std::size_t> Groups::find(std::string_view name) const {
    const auto found = indices_.find(name);
    return found != indices_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::vector<std::size_t>> Groups::wait_graph(std::span<const Spawner> spawners) const {
    std::vector<std::vector<std::size_t>> edges(spawners.size());
    for (std::size_t i = 0; i < spawners.size(); ++i) {
        for_each_wait(spawners[i], [&](const Reference& name) {
            if (const auto group = find(name.name))
                edges[i].push_back(spawners.size() + *group);
        });
    }
    edges.insert(edges.end(), members.begin(), members.end());
    return edges;
}

Goal::Goal(std::span<const Spawner> spawners, const Wave* wave) {
    const auto has_any = [&] {
        return std::any_of(spawners.begin(), spawners.end(), [this](const Spawner& one) { return waits_for(one); });
    };
    waits_for_signals_ = wave != nullptr && !wave->duration && !has_any();
    exists_ = has_any();
}

std::string_view name_or_prefab(const Spawner& spawner) {
    const std::vector<NamedValue>& choices = named_choices(spawner);
    if (!spawner.name.empty() || (choices.empty() && spawner.squad.empty()))
        return spawner.name;
    if (choices.empty())
        return spawner.squad.front().name;
    const auto is_before = [](const NamedValue& a, const NamedValue& b) { return a.key.name < b.key.name; };
    return std::min_element(choices.begin(), choices.end(), is_before)->key.name;
}

std::string label_of(const Spawner& spawner) {
    if (name_or_prefab(spawner).empty())
        return "this spawner";
    return join(spawner.name.empty() ? "the spawner of " : "spawner ", in_quotes(name_or_prefab(spawner)));
}

} // namespace spawnwell::detail
