#include "spawnwell/chapter/detail/read/read.hpp"

namespace spawnwell::detail {

namespace {

PoolSetting read_pool(const Field& field) {
    PoolSetting pool;
    pool.prefab = field.key();
    pool.place = field.place();
    if (!field.is(Node::Kind::object)) {
        pool.size = field.whole();
        return pool;
    }
    const Object object(field, Type::pool);
    object.annotate(pool);
    pool.size = object["size"].whole();
    pool.max = object["max"].whole();
    pool.when_empty = object.word("whenEmpty", WhenEmpty::grow);
    if (pool.when_empty != WhenEmpty::grow)
        object.forbid({"max"}, R"(has no effect on a pool that does not grow; its "size" is its limit)");
    return pool;
}

void read_point(const Object& object, const Reference& name, Point& point) {
    object.exclude("size", {"radius", "innerRadius"});
    point.name = name.name;
    point.position = object["position"].position().value_or(Position{});
    point.radius = object["radius"].number().value_or(0);
    point.inner_radius = object["innerRadius"].number().value_or(0);
    point.size = object["size"].pair();
    point.even = object.word("spread", false);
    if (point.even)
        object.exclude("spread", {"size"});
}

void read_variable(const Object& object, const Reference& name, Variable& variable) {
    variable.name = name.name;
    const auto initial = object.required("default").whole();
    const auto min = object.required("min").whole();
    const auto max = object.required("max").whole();
    if (initial && min && max) {
        variable.initial = *initial;
        variable.min = *min;
        variable.max = *max;
    }
}

Squad read_squad(const Field& field) {
    const Reference name = field.key();
    if (!field.is(Node::Kind::list) || field.node().members.empty()) {
        field.reject("a list of one or more names");
        return {name.name, {}, name.place};
    }
    return {name.name, field.names(), name.place};
}

void read_trait(const Object& object, const Reference& name, Trait& trait) {
    trait.name = name.name;
    trait.stats = read_named_values(object["stats"]);
}

void read_wave(const Object& object, const Reference& /*name*/, Wave& wave) {
    read_keys(object, wave);
    wave.spawners = read_spawners(object["spawners"], true);
}

} // namespace

Chapter read_chapter(const Object& root) {
    Chapter chapter;
    root.annotate(chapter);
    chapter.name = root["name"].name().value_or("").name;
    chapter.prefabs = read_prefabs(root["prefabs"]);
    root["squads"].for_each(Node::Kind::object, [&](const Field& one) { chapter.squads.push_back(read_squad(one)); });
    chapter.traits = read_objects<Trait>(root["traits"], Node::Kind::object, Type::trait, read_trait);
    chapter.pool_size = root["poolSize"].whole().value_or(chapter.pool_size);
    root["pools"].for_each(Node::Kind::object, [&](const Field& pool) { chapter.pools.push_back(read_pool(pool)); });
    chapter.max_alive = root["maxAlive"].whole();
    chapter.points = read_objects<Point>(root["points"], Node::Kind::object, Type::point, read_point);
    chapter.spawners = read_spawners(root["spawners"], false);
    chapter.waves = read_objects<Wave>(root["waves"], Node::Kind::list, Type::wave, read_wave);
    chapter.duration = root["duration"].number();
    chapter.variables = read_objects<Variable>(root["variables"], Node::Kind::object, Type::variable, read_variable);
    if (root["signals"])
        chapter.signals = root["signals"].names();
    chapter.scale = read_scale(root["scale"]);
    chapter.arena = read_arena(root["arena"]);
    expand_groups(root["points"], chapter);
    report_invented_stats(root, chapter);
    return chapter;
}

} // namespace spawnwell::detail
