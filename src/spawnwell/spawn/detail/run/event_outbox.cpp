#include "spawnwell/spawn/detail/run/event_outbox.hpp"

#include <bit>

namespace spawnwell::detail {

namespace {

// Gives one event the ids of a new plan. False if it is about something that is gone.
struct EventCarrier {
    const PlanMatching& matching;

    [[nodiscard]] SpawnerId now_of(SpawnerId old) const { return SpawnerId(matching.spawner(old.index())); }

    [[nodiscard]] PointId now_of(PointId old) const { return PointId(matching.point(old.index())); }

    // An offer meets only a new chapter, since a reload waits for the end of its batch.
    bool operator()(Offer& offer) const {
        offer.spawner = now_of(offer.spawner);
        offer.point = now_of(offer.point);
        return false;
    }
    bool operator()(Spawn& spawn) const {
        spawn.spawner = now_of(spawn.spawner);
        spawn.point = now_of(spawn.point);
        spawn.wave = matching.wave(spawn.wave);
        return true;
    }
    bool operator()(Leave& leave) const {
        leave.spawner = now_of(leave.spawner);
        leave.wave = matching.wave(leave.wave);
        return true;
    }
    bool operator()(SpawnerDead& dead) const {
        dead.spawner = now_of(dead.spawner);
        dead.wave = matching.wave(dead.wave);
        return bool{dead.spawner};
    }
    bool operator()(TurnStart& start) const {
        const Index list = start.index + 1 < matching.lists.size() ? matching.lists[start.index + 1] : none;
        start.index = list != none ? list - 1 : start.index;
        start.wave = matching.wave(start.wave);
        return list != none;
    }
    bool operator()(BodyEnd& /*body*/) const { return true; }
    bool operator()(TurnEnd& end) const {
        const Index list = end.index && *end.index + 1 < matching.lists.size() ? matching.lists[*end.index + 1] : none;
        end.index = list != none ? std::optional(list - 1) : std::nullopt;
        end.wave = list != none ? matching.wave(end.wave) : end.wave;
        return true;
    }
    bool operator()(ChapterEnd& /*end*/) const { return true; }
    bool operator()(ObjectChange& /*change*/) const { return true; }
};

} // namespace

void EventOutbox::reserve(std::size_t stats, std::size_t members) {
    stats_.reserve(std::bit_ceil(stats));
    offered_prefabs_.reserve(std::bit_ceil(members));
    offered_spots_.reserve(std::bit_ceil(members));
}

void EventOutbox::clear() {
    while (has_unread())
        take_first();
    returning_ = {};
    holds_spawn_ = false;
}

void EventOutbox::carry(const PlanMatching& matching) {
    for (Index index = std::exchange(first_, none); index != none;) {
        auto [notice, next] = records_.notices[index];
        records_.notices.remove(std::exchange(index, next));
        if (std::visit(EventCarrier{matching}, notice.what))
            append() = notice;
    }
    for (Event* event : {&event_, &spawned_})
        std::visit(EventCarrier{matching}, event->what);
}

void EventOutbox::list_leaving(std::vector<SlotHandle>& slots) const {
    if (returning_)
        slots.push_back(returning_);
    for_each_unread([&slots](const Notice& notice) {
        if (notice.returns())
            slots.push_back(notice.returns());
    });
}

const Event* EventOutbox::read_urgent(Time now) {
    if (!has_object_changes()) {
        holds_spawn_ = false;
        return &spawned_;
    }
    event_ = {now, journal_->take()};
    return &event_;
}

const Event* EventOutbox::read() {
    SPAWNWELL_ASSERT(has_unread() && !returning_, "there is an event to read, and the last one's object has returned");
    const Notice& notice = take_first();
    event_.time = notice.time;
    if (const auto* leave = std::get_if<Leave>(&notice.what))
        event_.what = *leave;
    else
        std::visit([this](const auto& what) { event_.what = what; }, notice.what);
    returning_ = notice.returns();
    return &event_;
}

const Event* EventOutbox::give_offer(Time time, const Offer& offer) {
    offered_prefabs_.assign(offer.prefabs.begin(), offer.prefabs.end());
    offered_spots_.assign(offer.positions.begin(), offer.positions.end());
    event_ = {time, Offer{offer.spawner, offer.point, offered_prefabs_, offered_spots_}};
    return &event_;
}

void EventOutbox::save(SchedulerData& data, const Plan& plan) const {
    data.returning = returning_;
    data.has_given_offer = has_given_offer();
    data.notices.clear();
    for_each_unread([&data](const Notice& notice) { data.notices.push_back(notice); });
    data.held.clear();
    data.held_stats.clear();
    if (!holds_spawn_)
        return;
    const Spawn& spawn = *spawned_.spawn();
    data.held.push_back({spawned_.time, spawn.monster, spawn.id, spawn.parent, spawn.prefab, spawn.spawner, spawn.wave,
                         saved_point(spawn.point.index(), plan), spawn.position, spawn.lifetime,
                         saved_traits(spawn.traits, plan)});
    data.held_stats.assign(spawn.stats.begin(), spawn.stats.end());
}

void EventOutbox::restore(const SchedulerData& data, const Plan& plan, const StatNames& names) {
    returning_ = data.returning;
    if (data.has_given_offer != has_given_offer())
        event_ = data.has_given_offer ? Event{{}, Offer{}} : Event{{}, ChapterEnd{}};
    const auto find_prefab = [&data](auto& what) {
        if constexpr (requires { what.prefab; })
            what.prefab = data.prefab_of(what.prefab);
    };
    for (const Notice& notice : data.notices)
        std::visit(find_prefab, (append() = notice).what);
    for (const SchedulerData::HeldSpawn& held : data.held) {
        stats_.assign(data.held_stats.begin(), data.held_stats.end());
        spawned_ = {held.time, Spawn{held.monster,
                                     held.id,
                                     held.parent,
                                     data.prefab_of(held.pool),
                                     held.spawner,
                                     held.wave,
                                     PointId(restored_point(held.point, plan)),
                                     held.position,
                                     {stats_, names},
                                     held.lifetime,
                                     {held.traits, *plan.trait_list}}};
        holds_spawn_ = true;
    }
}

std::string_view EventOutbox::validate(const Plan& plan) const {
    const auto is_of_plan = [&plan]<class What>(const What& what) {
        if constexpr (requires { what.spawner; })
            return !what.spawner || what.spawner.index() < plan.spawners.size();
        else if constexpr (std::is_same_v<What, TurnStart>)
            return what.index < plan.chapter.waves.size();
        else if constexpr (std::is_same_v<What, TurnEnd>)
            return !what.index || *what.index < plan.chapter.waves.size();
        else
            return true;
    };
    bool holds = !holds_spawn_ || is_of_plan(*spawned_.spawn());
    for_each_unread([&](const Notice& notice) { holds = holds && std::visit(is_of_plan, notice.what); });
    return holds ? "" : "unread events refer to the current plan";
}

} // namespace spawnwell::detail
