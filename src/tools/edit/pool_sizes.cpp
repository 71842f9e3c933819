#include "tools/edit/pool_sizes.hpp"

#include <fmt/format.h>

namespace spawnwell::edit {

namespace {

std::map<std::string_view, const Node*> entries_of(const Node* map) {
    std::map<std::string_view, const Node*> entries;
    for (const Member& member : map != nullptr ? map->members : std::span<Member>()) {
        const Node*& entry = entries[member.key];
        if (entry == nullptr || entry->is(Node::Kind::null))
            entry = member.value;
    }
    return entries;
}

std::string object_of(std::span<const std::string> members) {
    std::string json;
    for (const std::string& member : members)
        json += fmt::format("{}{}", json.empty() ? "" : ", ", member);
    return fmt::format("{{ {} }}", json);
}

} // namespace

// One splice for each, all from one reading: an edit apiece would read the file once for every pool.
void set_pool_sizes(Draft& draft, const std::map<std::string, std::int64_t, std::less<>>& sizes) {
    const Node* own_pools = find_node(&draft.written(), {"pools"});
    auto own = entries_of(own_pools);
    auto merged = entries_of(draft.find({"pools"}));
    std::map<std::string_view, std::int64_t> maxima;
    for (const PoolSetting& pool : draft.result()->pools)
        maxima[pool.prefab.name] = pool.max ? pool.max->value : INT64_MAX;

    Splicer splicer(draft.text());
    std::vector<std::string> new_entries;
    for (const auto& [prefab, size] : sizes) {
        const Node* entry = own[prefab];
        const bool is_object = entry != nullptr && entry->is(Node::Kind::object);
        const std::string number = std::to_string(size);
        std::vector<std::string> new_keys;
        for (const char* key : {"size", "max"}) {
            if (key[0] == 'm' && (!maxima.contains(prefab) || maxima[prefab] >= size))
                continue;
            if (const Member* member = is_object ? find_member(*entry, {Type::pool}, key) : nullptr)
                splicer.replace(*member->value, number);
            else
                new_keys.push_back(member_text(key, number));
        }
        // A bare number would replace an included object, and its policy with it.
        const bool needs_object = merged[prefab] != nullptr && merged[prefab]->is(Node::Kind::object);
        const std::string json = needs_object ? object_of(new_keys) : number;
        if (entry == nullptr)
            new_entries.push_back(member_text(prefab, json));
        else if (!is_object)
            splicer.replace(*entry, json);
        else if (!new_keys.empty())
            splicer.insert(*entry, entry->members.size(), new_keys);
    }

    if (new_entries.empty()) {
    } else if (own_pools == nullptr) {
        const Node& root = draft.written();
        const Member* beside = find_member(root, {}, "poolSize");
        splicer.insert(root, beside != nullptr ? static_cast<std::size_t>(beside - root.members.data()) + 1 : SIZE_MAX,
                       std::array{member_text("pools", object_of(new_entries))});
    } else if (own_pools->is(Node::Kind::null)) {
        splicer.replace(*own_pools, object_of(new_entries));
    } else {
        splicer.insert(*own_pools, SIZE_MAX, new_entries);
    }
    draft.set_text(splicer.result());
}

} // namespace spawnwell::edit
