#include "spawnwell/chapter/detail/read/read.hpp"

namespace spawnwell::detail {

namespace {

void read_picks(const Object& object, Spawner& spawner) {
    object.exclude("prefab", {"squad"});
    const Field prefab = object["prefab"];
    const Field squad = object["squad"];
    if (prefab.is(Node::Kind::object) && !prefab.node().members.empty())
        spawner.prefabs = read_named_values(prefab);
    else if (prefab.is(Node::Kind::text))
        spawner.prefabs.push_back({*prefab.name(), 1});
    else if (prefab)
        prefab.reject("a name, or one or more names with weights",
                      R"(For a random choice write { "A": 3, "B": 1 }; for several at once use "squad".)");
    else if (!squad)
        object.report_missing("prefab", "\"squad\"");
    else if (squad.is(Node::Kind::list) && !squad.node().members.empty())
        spawner.squad = squad.names();
    else
        squad.reject("a list of one or more names");
}

void read_amount(const Object& object, Spawner& spawner) {
    object.exclude("budget", {"count", "squad", "over", "keep"});
    const Field count = object["count"];
    if (!count && !object["keep"] && !object["budget"]) {
        object.report_missing("count", "\"keep\"");
        spawner.count = 1;
    } else if (count.is(Node::Kind::text) && count.node().text.find_first_of("0123456789") == std::string_view::npos) {
        if (!count.is_word("endless")) {
            count.reject("a number or \"endless\"");
            spawner.count = 1;
        }
    } else {
        spawner.count = read_value(count);
    }
    if (!count && !object["keep"])
        spawner.budget = read_value(object["budget"]);
}

void read_pace(const Object& object, Spawner& spawner) {
    object.exclude("keep", {"squad", "batch", "every", "over", "maxAlive"});
    object.exclude("every", {"over"});
    spawner.keep = read_value(object["keep"]);
    if (spawner.keep) {
        spawner.respawn = read_value(object["respawn"]).value_or(0);
        spawner.first_respawn = read_value(object["firstRespawn"]);
    } else {
        object.forbid({"respawn", "firstRespawn"}, "has no effect without \"keep\"");
        spawner.batch = read_value(object["batch"]).value_or(1);
        spawner.every = read_value(object["every"]).value_or(0);
        spawner.over = read_value(object["over"]);
        spawner.max_alive = object["maxAlive"].whole();
    }
    spawner.count_all = object["countAll"].flag().value_or(false);
    spawner.ignore_cap = object["ignoreCap"].flag().value_or(false);
    if (spawner.count_all && !(spawner.keep && spawner.is_endless()))
        object.forbid({"countAll"}, "is only for an endless spawner with \"keep\"");
    if (spawner.is_endless()) {
        if (spawner.over)
            object.forbid({"over"}, "cannot spread an endless count; use \"every\"");
        if (spawner.ignore_cap)
            object.forbid({"ignoreCap"}, "is only for a spawner with a count, not for an endless one");
    }
}

void read_conditions(const Object& object, Spawner& spawner) {
    spawner.delay = read_value(object["delay"]).value_or(0);
    spawner.after_spawned = object["afterSpawned"].names();
    spawner.after_dead = object["afterDead"].names();
    spawner.until_dead = object["untilDead"].names();
    spawner.after_signal = object["afterSignal"].name();
    spawner.until_signal = object["untilSignal"].name();
    spawner.optional = object["optional"].flag().value_or(false);
    spawner.clear = object["clear"].flag().value_or(false);
    if (spawner.clear && !object["untilDead"] && !object["untilSignal"])
        object.forbid({"clear"}, R"(has no effect on a spawner without "untilDead" or "untilSignal")");
}

void read_turns(const Object& object, Spawner& spawner) {
    spawner.first_turn = object["firstTurn"].whole().value_or(1);
    spawner.last_turn = object["lastTurn"].whole();
    spawner.every_turns = object["everyTurns"].whole().value_or(1);
}

} // namespace

std::vector<Spawner> read_spawners(const Field& field, bool in_wave) {
    return read_objects<Spawner>(
        field, Node::Kind::list, Type::spawner, [in_wave](const Object& object, const Reference&, Spawner& spawner) {
            spawner.name = object["name"].name().value_or("").name;
            read_picks(object, spawner);
            read_amount(object, spawner);
            read_pace(object, spawner);
            read_conditions(object, spawner);
            if (in_wave)
                read_turns(object, spawner);
            else
                object.forbid({"firstTurn", "lastTurn", "everyTurns"}, "is only for a spawner in a wave");
            spawner.at = object["at"].names();
            spawner.stats = read_named_values(object["stats"]);
            spawner.scale = read_scale(object["scale"]);
        });
}

} // namespace spawnwell::detail
