#include "cli/event_log.hpp"

#include "cli/json_writer.hpp"

namespace spawnwell::cli {

namespace {

std::string_view name_of(const Scheduler& scheduler, SpawnerId id) {
    const Spawner* spawner = scheduler.spawner(id);
    return spawner != nullptr ? std::string_view(spawner->name) : "";
}

void write_spawn(JsonWriter& json, const Spawn& spawn, const Scheduler& scheduler) {
    json.field("event", "spawn").field("id", spawn.id).field("prefab", scheduler.table().name(spawn.prefab));
    json.field("wave", spawn.wave).field("spawner", name_of(scheduler, spawn.spawner));
    json.field("parent", spawn.parent != 0 ? std::optional(spawn.parent) : std::nullopt);
    json.key("position")
        .begin_list()
        .value(spawn.position.x)
        .value(spawn.position.y)
        .value(spawn.position.z)
        .end_list();
    json.key("stats").begin_object();
    for (const Stat& stat : spawn.stats)
        json.field(spawn.stats.name(stat.id), stat.value);
    json.end_object();
    json.field("point",
               spawn.point ? std::optional(scheduler.chapter().points[spawn.point.index()].name) : std::nullopt);
}

} // namespace

std::string event_line(const Event& event, const Scheduler& scheduler, std::size_t chapter) {
    JsonWriter json;
    json.begin_object().field("time", to_seconds(event.time));
    if (const Spawn* spawn = event.spawn()) {
        write_spawn(json, *spawn, scheduler);
    } else if (const Leave* leave = event.leave()) {
        json.field("event", "leave").field("id", leave->id).field("prefab", scheduler.table().name(leave->prefab));
        json.field("reason", name_of(leave->reason));
    } else if (const BodyEnd* body = event.body_end()) {
        json.field("event", "bodyEnd").field("id", body->id).field("prefab", scheduler.table().name(body->prefab));
        json.field("recycled", body->recycled);
    } else if (const TurnStart* start = event.turn_start()) {
        json.field("event", "turnStart")
            .field("wave", start->wave)
            .field("name", scheduler.chapter().waves[start->index].name);
    } else if (const TurnEnd* end = event.turn_end()) {
        json.field("event", "turnEnd").field("wave", end->wave);
    } else if (const SpawnerDead* dead = event.spawner_dead()) {
        json.field("event", "spawnerDead")
            .field("wave", dead->wave)
            .field("spawner", name_of(scheduler, dead->spawner));
    } else if (const ChapterEnd* last = event.chapter_end()) {
        json.field("event", "chapterEnd")
            .field("outcome", last->outcome == Outcome::finished ? "finished" : "over-limit");
    }
    return json.field("chapter", chapter).end_object().take_line();
}

} // namespace spawnwell::cli
