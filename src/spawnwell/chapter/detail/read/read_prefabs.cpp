#include "spawnwell/chapter/detail/read/read.hpp"

namespace spawnwell::detail {

namespace {

void read_prefab(const Object& object, Prefab& prefab) {
    read_keys(object, prefab);
    object["onDeath"].for_each(Node::Kind::object, [&](const Field& entry) {
        prefab.on_death.push_back({entry.key(), entry.whole().value_or(0)});
    });
}

} // namespace

std::vector<Prefab> read_prefabs(const Field& field) {
    std::vector<Prefab> prefabs;
    if (!field.expect(Node::Kind::object))
        return prefabs;
    for (const Member& member : field.node().members) {
        // Even one that cannot be read keeps its name, so that its uses are not reported too.
        Prefab& prefab = prefabs.emplace_back();
        prefab.name = member.key;
        if (const Field entry(field.reading(), &member, member.key); entry.expect(Node::Kind::object)) {
            const Object object(entry, Type::prefab);
            object.annotate(prefab);
            read_prefab(object, prefab);
        }
        prefab.place = member.key_place;
    }
    return prefabs;
}

} // namespace spawnwell::detail
