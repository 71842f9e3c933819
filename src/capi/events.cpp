#include "capi/enums.hpp"
#include "capi/game.hpp"

using namespace spawnwell;
using namespace spawnwell::capi;

namespace {

struct Filler {
    spawnwell_event& out;
    const Scheduler& scheduler;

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
        out.point = offer.point.index();
        out.count = static_cast<std::uint32_t>(offer.prefabs.size());
    }

    void operator()(const Spawn& spawn) const {
        whose(SPAWNWELL_SPAWN, spawn.spawner, spawn.wave);
        monster(spawn.monster, spawn.id, spawn.prefab);
        place(spawn.position);
        out.parent = spawn.parent;
        out.lifetime = count_or_none(spawn.lifetime);
        out.point = spawn.point.index();
        out.count = static_cast<std::uint32_t>(spawn.traits.size());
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
        out.reason = body.recycled ? SPAWNWELL_RECYCLED : SPAWNWELL_DIED;
    }

    void operator()(const TurnStart& turn) const {
        whose(SPAWNWELL_TURN_START, {}, turn.wave);
        out.wave_index = turn.index;
    }

    void operator()(const TurnEnd& turn) const {
        whose(SPAWNWELL_TURN_END, {}, turn.wave);
        out.wave_index = turn.index.value_or(SPAWNWELL_NONE);
        out.ended_by = to_c(turn.ended_by);
        out.escaped = turn.escaped;
    }

    void operator()(const SpawnerDead& dead) const { whose(SPAWNWELL_SPAWNER_DEAD, dead.spawner, dead.wave); }

    void operator()(const ChapterEnd& end) const {
        out.kind = SPAWNWELL_CHAPTER_END;
        out.reason = to_c(end.outcome);
        out.ended_by = to_c(end.ended_by);
        out.escaped = scheduler.tally().escaped;
    }

    void operator()(const ObjectChange& change) const {
        out.kind = to_c(change.action);
        out.slot = change.slot;
        out.prefab = change.prefab.index();
    }
};

template <class What>
spawnwell_result give_event(const Game& game, Time time, const What& what, spawnwell_event* event) {
    spawnwell_event out{};
    out.time = time.count();
    out.slot = out.prefab = out.spawner = out.point = out.wave_index = SPAWNWELL_NONE;
    if constexpr (std::is_same_v<What, ObjectChange>)
        Filler{out, game.scheduler}(what);
    else
        std::visit(Filler{out, game.scheduler}, what);
    return give(out, event);
}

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
        game.event = nullptr;
        game.event = game.scheduler.advance(Time{}).begin().operator->();
        if (game.event == nullptr)
            return SPAWNWELL_END;
        game.hash.add(*game.event, game.table());
        return give_event(game, game.event->time, game.event->what, event);
    };
    return Games::with(director, next, event);
}

spawnwell_result spawnwell_next_object_change(spawnwell_director director, spawnwell_event* event) {
    const auto call = [=](Game& game) {
        if (!has_size(*event))
            return SPAWNWELL_BAD_ARGUMENT;
        detail::ObjectJournal& journal = *game.engine().journal();
        return journal.empty() ? SPAWNWELL_END : give_event(game, game.scheduler.now(), journal.take(), event);
    };
    return Games::with(director, call, event);
}

spawnwell_result spawnwell_offer_spot(spawnwell_director director, uint32_t member, uint32_t* prefab,
                                      double* position) {
    const auto read = [=](const Game& game) {
        const Offer* offer = game.event != nullptr ? game.event->offer() : nullptr;
        if (offer == nullptr || member >= offer->positions.size())
            return offer == nullptr ? SPAWNWELL_REFUSED : SPAWNWELL_END;
        *prefab = offer->prefabs[member].index();
        return give_position(offer->positions[member], position);
    };
    return Games::with(director, read, prefab, position);
}

spawnwell_result spawnwell_refuse(spawnwell_director director) {
    return Games::with(director, [](Game& game) { return ok_or_refused(game.scheduler.refuse()); });
}
