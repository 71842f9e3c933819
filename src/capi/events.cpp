#include "capi/boundary.hpp"
#include "capi/enums.hpp"

using namespace spawnwell;
using namespace spawnwell::capi;

namespace {

struct Filler {
    spawnwell_event& out;

    void monster(SlotHandle handle, std::uint64_t id, PrefabId prefab) const {
        out.monster = handle.bits();
        out.slot = handle.index();
        out.id = id;
        out.prefab = prefab.index();
    }

    void whose(spawnwell_event_kind kind, SpawnerId spawner, std::uint32_t wave) const {
        out.kind = kind;
        out.spawner = spawner.index();
        out.wave = wave;
    }

    void place(Position position) const {
        out.x = position.x;
        out.y = position.y;
        out.z = position.z;
    }

    void operator()(const Offer& offer) const {
        whose(SPAWNWELL_OFFER, offer.spawner, 0);
        out.prefab = offer.prefabs.front().index();
        place(offer.positions.front());
    }

    void operator()(const Spawn& spawn) const {
        whose(SPAWNWELL_SPAWN, spawn.spawner, spawn.wave);
        monster(spawn.monster, spawn.id, spawn.prefab);
        place(spawn.position);
        out.parent = spawn.parent;
        out.lifetime = spawn.lifetime.value_or(Time(-1)).count();
    }

    void operator()(const Leave& leave) const {
        whose(SPAWNWELL_LEAVE, leave.spawner, leave.wave);
        monster(leave.monster, leave.id, leave.prefab);
        out.reason = to_c(leave.reason);
        out.body_stays = leave.body_stays ? 1 : 0;
    }

    void operator()(const BodyEnd& body) const {
        out.kind = SPAWNWELL_BODY_END;
        monster(body.monster, body.id, body.prefab);
    }

    void operator()(const TurnStart& turn) const { whose(SPAWNWELL_TURN_START, {}, turn.wave); }
    void operator()(const TurnEnd& turn) const { whose(SPAWNWELL_TURN_END, {}, turn.wave); }
    void operator()(const SpawnerDead& dead) const { whose(SPAWNWELL_SPAWNER_DEAD, dead.spawner, dead.wave); }

    void operator()(const ChapterEnd& end) const {
        out.kind = SPAWNWELL_CHAPTER_END;
        out.reason = to_c(end.outcome);
    }

    void operator()(const ObjectChange& change) const {
        out.kind = to_c(change.action);
        out.slot = change.slot;
        out.prefab = change.prefab.index();
    }
};

} // namespace

spawnwell_result spawnwell_advance(spawnwell_director director, double elapsed) {
    return Games::with(director, [elapsed](Game& game) {
        static_cast<void>(game.scheduler.advance(std::chrono::duration<double, std::micro>(elapsed)));
        return SPAWNWELL_OK;
    });
}

spawnwell_result spawnwell_next_event(spawnwell_director director, spawnwell_event* event) {
    const auto next = [event](Game& game) {
        // Before the event is taken, so that it is not lost.
        if (!has_size(*event))
            return SPAWNWELL_BAD_ARGUMENT;
        game.event = game.scheduler.advance(Time{}).begin().operator->();
        if (game.event == nullptr)
            return SPAWNWELL_END;
        game.hash.add(*game.event, game.table);
        spawnwell_event out{};
        out.time = game.event->time.count();
        out.slot = out.prefab = out.spawner = SPAWNWELL_NONE;
        std::visit(Filler{out}, game.event->what);
        return give(out, event);
    };
    return Games::with(director, next, event);
}

spawnwell_result spawnwell_spawn_stat(spawnwell_director director, uint32_t stat, double* value) {
    const auto read = [stat, value](const Game& game) {
        const Spawn* spawn = game.event != nullptr ? game.event->spawn() : nullptr;
        if (spawn == nullptr)
            return SPAWNWELL_REFUSED;
        const auto found =
            std::find_if(spawn->stats.begin(), spawn->stats.end(), [stat](Stat one) { return one.id.index() == stat; });
        if (found == spawn->stats.end())
            return SPAWNWELL_END;
        *value = found->value;
        return SPAWNWELL_OK;
    };
    return Games::with(director, read, value);
}

spawnwell_result spawnwell_offer_spot(spawnwell_director director, uint32_t member, uint32_t* prefab,
                                      double* position) {
    const auto read = [=](const Game& game) {
        const Offer* offer = game.event != nullptr ? game.event->offer() : nullptr;
        if (offer == nullptr || member >= offer->positions.size())
            return offer == nullptr ? SPAWNWELL_REFUSED : SPAWNWELL_END;
        *prefab = offer->prefabs[member].index();
        const Position spot = offer->positions[member];
        std::ranges::copy(std::array{spot.x, spot.y, spot.z}, position);
        return SPAWNWELL_OK;
    };
    return Games::with(director, read, prefab, position);
}

spawnwell_result spawnwell_refuse(spawnwell_director director) {
    return Games::with(director, [](Game& game) { return ok_or_refused(game.scheduler.refuse()); });
}
