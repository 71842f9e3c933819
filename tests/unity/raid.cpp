// A headless game with waves, a boss that summons, effects, a HUD and a saved game. Raid.cs must print the same.

#include "spawnwell/spawnwell.hpp"

#include <cstdio>

namespace {

using namespace spawnwell;
using namespace std::chrono_literals;

struct Unit : Poolable {
    Position position;
    double hp = 0;
    double gold = 0;
    // 0 unless it is a living monster.
    std::uint64_t id = 0;
    bool is_boss = false;
};

struct Raid {
    PoolManager<Unit> pools;
    Director<Unit> director{*load_chapter("tests/unity/raid.json"), pools, {.seed = 7, .offers = true}};
    EventHash events;
    std::uint64_t hud = 0;
    double gold = 0;

    void show(std::int64_t number) { hud = hud * 31 + static_cast<std::uint64_t>(number); }

    void take(const Event& event) {
        events.add(event, pools.table());
        if (const Offer* offer = event.offer()) {
            if (std::ranges::any_of(offer->positions, [](Position spot) { return spot.x < 37; }))
                director.refuse();
        } else if (const Spawn* spawn = event.spawn()) {
            Unit& unit = pools[spawn->monster];
            unit.position = spawn->position;
            unit.hp = spawn->stats["hp"];
            unit.gold = spawn->stats["gold"] * (spawn->traits.has("tough") ? 2 : 1);
            unit.id = spawn->id;
            unit.is_boss = spawn->prefab == pools.find("Boss");
        } else if (const Leave* leave = event.leave()) {
            Unit& unit = pools[leave->monster];
            unit.id = 0;
            if (leave->reason == Reason::died) {
                gold += unit.gold;
                director.push_after(pools.pop("Blast"), 300ms);
            }
        } else if (const TurnEnd* end = event.turn_end()) {
            show(end->escaped);
        }
    }

    void play(int frame) {
        for (const Event& event : director.advance(50ms))
            take(event);
        Handle<Unit> oldest;
        pools.for_each([&](Handle<Unit> handle, Unit& unit) {
            if (unit.id == 0)
                return;
            unit.position.x -= unit.is_boss ? 0 : 0.5;
            if (unit.is_boss && frame % 40 == 0)
                director.summon(handle, pools.find("Imp"), unit.position, 2);
            if (!oldest || unit.id < pools[oldest].id)
                oldest = handle;
        });
        if (oldest && --pools[oldest].hp <= 0)
            director.report_death(oldest, pools[oldest].position);
        else if (oldest && pools[oldest].position.x < 0)
            director.report_escape(oldest);
        if (director.next_wave_signal())
            director.raise("horn");

        for (const std::int64_t number : {std::int64_t{director.wave_number()}, director.monsters_left(),
                                          director.time_to_next_wave().value_or(Time(-1)).count(),
                                          static_cast<std::int64_t>(pools.table().counts(pools.find("Blast")).active)})
            show(number);
        for (const TurnInfo& turn : director.running_turns())
            show(turn.time_left.value_or(Time(-1)).count() + std::ssize(turn.name));
        for (const Preview& preview : director.preview_next_wave())
            show(preview.most * std::ssize(preview.prefabs));
    }
};

} // namespace

int main() { // NOLINT(bugprone-exception-escape)
    Raid first;
    first.director.set_variable("players", 2);
    int frame = 0;
    for (; frame < 300; ++frame)
        first.play(frame);
    std::vector<std::byte> snapshot;
    first.director.save_with_chapter(snapshot);

    Raid second;
    if (second.director.restore(snapshot) != Restored::done)
        return 1;
    first.pools.for_each([&](Handle<Unit> handle, const Unit& unit) { second.pools[handle] = unit; });
    for (; !second.director.finished() && frame < 5000; ++frame)
        second.play(frame);
    for (const Raid* half : {&first, &second}) {
        std::printf("%s %016llx %d %d %d\n", half->events.text().c_str(), static_cast<unsigned long long>(half->hud),
                    static_cast<int>(half->gold), static_cast<int>(half->director.tally().spawned),
                    static_cast<int>(half->director.wave_number()));
    }
}
