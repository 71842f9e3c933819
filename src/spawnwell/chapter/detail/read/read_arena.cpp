#include "spawnwell/chapter/detail/read/read.hpp"

namespace spawnwell::detail {

namespace {

void read_gun(const Object& object, Arena::Gun& gun) {
    gun.team = object.required("team").name().value_or(Reference{});
    const auto read = [&](std::string_view key, double& number) {
        number = object[key].number().value_or(number).value;
    };
    read("hp", gun.hp);
    read("damage", gun.damage);
    read("range", gun.range);
    read("cooldown", gun.cooldown);
    read("splash", gun.splash);
    if (const auto rebuild = object["rebuild"].number())
        gun.rebuild = rebuild->value;
}

void read_team(const Object& object, const Reference& name, Arena::Team& team) {
    team.name = name.name;
    team.colour = object["colour"].colour();
}

void read_tower(const Object& object, const Reference& /*name*/, Arena::Tower& tower) {
    read_gun(object, tower);
    tower.position = object.required("position").position().value_or(Position{});
}

void read_camp(const Object& object, const Reference& name, Arena::Camp& camp) {
    camp.point = name;
    camp.team = object["team"].name();
    camp.lane = object["lane"].name();
    camp.reverse = object["reverse"].flag().value_or(false);
    if (camp.reverse && !object["lane"])
        object.forbid({"reverse"}, "has no effect without \"lane\"");
}

void read_look(const Object& object, const Reference& name, Arena::Look& look) {
    look.prefab = name;
    if (object["shape"])
        look.shape = object.word("shape", Arena::Shape::circle);
    look.colour = object["colour"].colour();
}

Arena::Lane read_lane(const Field& field) {
    Arena::Lane lane{field.key().name, {}, field.place()};
    field.for_each(Node::Kind::list, [&](const Field& at) { lane.path.push_back(at.position().value_or(Position{})); });
    if (!field.is(Node::Kind::list))
        lane.path.resize(2);
    return lane;
}

} // namespace

std::optional<Arena> read_arena(const Field& field) {
    if (!field.expect(Node::Kind::object))
        return {};
    const Object object(field, Type::arena);
    Arena arena;
    object.annotate(arena);
    if (const auto size = object["size"].pair()) {
        arena.width = size->value[0];
        arena.height = size->value[1];
    }
    arena.teams = read_objects<Arena::Team>(object["teams"], Node::Kind::object, Type::team, read_team);
    object["lanes"].for_each(Node::Kind::object, [&](const Field& lane) { arena.lanes.push_back(read_lane(lane)); });
    arena.towers = read_objects<Arena::Tower>(object["towers"], Node::Kind::list, Type::tower, read_tower);
    arena.points = read_objects<Arena::Camp>(object["points"], Node::Kind::object, Type::camp, read_camp);
    arena.looks = read_objects<Arena::Look>(object["looks"], Node::Kind::object, Type::look, read_look);
    if (object["player"].expect(Node::Kind::object)) {
        const Object hero(object["player"], Type::player);
        Arena::Player player;
        hero.annotate(player);
        read_gun(hero, player);
        player.point = hero.required("point").name().value_or(Reference{});
        player.speed = hero["speed"].number().value_or(player.speed).value;
        arena.player = std::move(player);
    }
    return arena;
}

} // namespace spawnwell::detail
