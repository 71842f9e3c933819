#include "spawnwell/spawn/detail/engine.hpp"

namespace spawnwell::detail {

namespace {

constexpr std::uint64_t linger_salt = 1;
constexpr std::uint64_t children_salt = 2;

} // namespace

// Null if it has made progress but has no event of its own to give.
const Event* Engine::continue_emitting() {
    const BatchEmitter::Step step = emitter_.next_step();
    if (step == BatchEmitter::Step::offer)
        return outbox_.give_offer(clock_.now, emitter_.offer());
    const Event* event = step == BatchEmitter::Step::place ? place_member() : nullptr;
    if (emitter_.is_through()) {
        const Index order = emitter_.order();
        emitter_.end();
        // A request that has appeared is gone by now.
        if (queue_[order].kind == Order::Kind::request) [[unlikely]]
            queue_.retry_request(order, clock_.now + retry_delay, emitter_.found_spots());
        else
            rules_.after_emitting(order, emitter_.refusals());
    }
    return event;
}

const Event* Engine::place_member() {
    follow_pools();
    const Index order = emitter_.order();
    const Order::Kind kind = queue_[order].kind;
    const PrefabId prefab = emitter_.member();
    bool has_object = true;
    if (!emitter_.take_promised(prefab) && !queue_[order].always_waits()) {
        if (queue_.policy(prefab) == WhenEmpty::skip)
            has_object = queue_.has_spare(prefab, emitter_.rank());
        else if (queue_.policy(prefab) == WhenEmpty::recycle && table_.room(prefab) <= 0 && recycle(prefab))
            return nullptr;
    }
    if (has_object && !is_within_limits(prefab, queue_[order]))
        return nullptr;

    const SlotHandle handle = has_object ? shared_.acquire(prefab) : SlotHandle{};
    // A hook of the pool's has stopped the spawner.
    if (emitter_.order() != order) [[unlikely]] {
        table_.release(handle);
        return nullptr;
    }
    const bool is_child = kind == Order::Kind::children;
    const bool appears = table_.contains(handle);
    const Event* event =
        appears ? appear(handle, prefab, order, is_child ? queue_[order].position : emitter_.spot()) : nullptr;
    // Where one child finds no object, neither do its brothers.
    const std::int64_t count = is_child && !appears ? queue_[order].count : 1;
    if (!appears) {
        population_.count_skipped(prefab, count);
        count_alive(queue_[order].origin, 0);
    }
    if (kind >= Order::Kind::children)
        drop_pending(order, count);
    else
        emitter_.next_member();
    return event;
}

bool Engine::is_within_limits(PrefabId prefab, const Order& order) {
    const bool too_many_alive = !order.is_pending() && tally_.alive + tally_.waiting_children >= limits::count;
    const bool too_many_objects = table_.object_count() >= static_cast<std::size_t>(limits::count) &&
                                  table_.counts(prefab).inactive == 0 && table_.room(prefab) > 0;
    if (!too_many_alive && !too_many_objects) [[likely]]
        return true;
    status_.stop_for_crowd(order.origin, too_many_alive ? "living monsters" : "objects in all pools");
    return false;
}

bool Engine::recycle(PrefabId prefab) {
    const Index monster = population_.next_to_recycle(prefab);
    if (monster == none)
        return false;
    if (population_[monster].is_body())
        end_body(monster, true);
    else
        leave(monster, Reason::recycled);
    population_.count_recycled(prefab);
    return true;
}

// False for one that came from a snapshot with no stats.
bool Engine::recall_stats(Index order, Traits& traits) {
    const std::optional<Remembered> old = remembered_.waiting.get(order);
    if (old) {
        outbox_.stats().assign(old->stats.begin(), old->stats.end());
        traits = old->traits;
    }
    return old.has_value();
}

MonsterInfo Engine::info_of(const MonsterRecord& record) const {
    if (record.is_body() || !options_.remembers_stats)
        return {record.handle, record.id, record.prefab, record.is_body(), {{}, names_.stats}};
    const auto [stats, traits] = remembered_.living.get(record.handle.index()).value_or(Remembered{});
    return {record.handle, record.id, record.prefab, false, {stats, names_.stats}, traits};
}

const Event* Engine::appear(SlotHandle handle, PrefabId prefab, Index order, const Position& position) {
    const Order& own = queue_[order];
    const bool is_child = own.kind == Order::Kind::children;
    const Origin& origin = own.origin;
    if (own.kind == Order::Kind::reservation && runs_[origin.run].plan->keeps_squads) [[unlikely]]
        queue_.set_squad(order, squads_.join(origin.squad));
    Random random = !own.is_pending() ? Random(runs_[origin.run].monsters.next())
                    : is_child        ? queue_.next_child(order)
                                      : own.random;
    const MonsterRecord& record = population_.add(handle, prefab, origin, is_child ? origin.point : emitter_.point(),
                                                  random, own.is_sent_again() ? own.id : 0);
    // A reservation that turns into a monster changes nothing that its spawner goes by.
    count_alive(origin, 1, own.kind != Order::Kind::reservation);
    update_queue(prefab, 1);

    Spawn& spawn = outbox_.start_spawn(clock_.now);
    spawn.monster = handle;
    spawn.id = record.id;
    spawn.parent = is_child ? own.parent : 0;
    spawn.prefab = prefab;
    spawn.spawner = SpawnerId(origin.spawner);
    spawn.wave = origin.wave;
    spawn.point = PointId(record.origin.point);
    spawn.position = position;
    spawn.lifetime.reset();
    if (const std::optional<Value>& value = plan_.prefabs[prefab].source->lifetime)
        spawn.lifetime = from_seconds(evaluate(*value, values_.latest(clock_.now), random));
    spawn.traits = {};
    if (!own.is_sent_again() || !recall_stats(order, spawn.traits)) {
        stats_.read(prefab, origin, is_child, random, outbox_.stats());
        if (!plan_.traits.empty() && !is_child && origin.spawner != none) [[unlikely]]
            spawn.traits = stats_.draw_traits(origin, record.random, outbox_.stats());
    }
    if (options_.remembers_stats)
        remembered_.living.set(handle.index(), Remembered{outbox_.stats(), spawn.traits});
    if (records_.keeps_birthplaces()) {
        const bool is_needed = options_.remembers_stats || !plan_.prefabs[prefab].children.empty();
        records_.set_birthplace(handle.index(), is_needed ? std::optional(position) : std::nullopt);
    }
    spawn.stats.refer_to(outbox_.stats(), names_.stats);
    return outbox_.spawned();
}

bool Engine::report_death(SlotHandle monster, const Position* position, Body body) {
    const Index index = population_.find_living(monster);
    if (index == none)
        return false;
    const MonsterRecord& record = population_[index];
    const PrefabPlan& prefab = plan_.prefabs[record.prefab];
    Time lingers{};
    if (body == Body::returns && prefab.source != nullptr && prefab.source->linger) {
        Random random = record.random.branch(linger_salt);
        lingers = status_.checked_time(evaluate(*prefab.source->linger, values_.latest(clock_.now), random),
                                       *prefab.source->linger);
    }
    const Origin origin = record.origin;
    for (std::size_t i = 0; i < prefab.children.size() && status_.is_running(); ++i)
        add_children(record, prefab.children[i].prefab, prefab.children[i].count,
                     position != nullptr && accepts(*position) ? *position : birthplace_of(record),
                     record.random.branch(children_salt + i));
    if (lingers > Time{})
        linger(index, lingers);
    else
        leave(index, Reason::died, body == Body::kept);
    if (tally_.alive + tally_.waiting_children > limits::count)
        status_.stop_for_crowd(origin, "living monsters and waiting children");
    return true;
}

// Its point stands in for one that had no need to remember that, or came from a snapshot that does not say.
Position Engine::birthplace_of(const MonsterRecord& monster) const {
    const Index point = monster.origin.point;
    return records_.birthplace(monster.handle.index())
        .value_or(point != none ? inputs_.point(point).position : Position{});
}

bool Engine::report_escape(SlotHandle monster) {
    const Index index = population_.find_living(monster);
    if (index != none)
        leave(index, Reason::escaped);
    return index != none;
}

bool Engine::summon(SlotHandle parent, PrefabId prefab, Position position, std::int64_t count) {
    const Index index = population_.find_living(parent);
    if (index == none || !accepts(position) || !can_queue(prefab, count))
        return false;
    const Random random = population_.next_summons(index);
    add_children(population_[index], prefab, count, position, random);
    return true;
}

void Engine::slot_lost(Index slot, bool recycled) {
    const MonsterRecord& record = population_[slot];
    if (recycled && !record.is_timed_object())
        population_.count_recycled(record.prefab);
    if (record.is_alive())
        leave(slot, recycled ? Reason::recycled : Reason::escaped);
    else if (record.is_timed_object())
        remove_body(slot);
    else
        end_body(slot, recycled);
}

void Engine::leave(Index monster, Reason reason, bool body_stays) {
    strike_off(monster, reason, body_stays);
    population_.remove(monster);
}

// It stops counting as alive.
void Engine::strike_off(Index monster, Reason reason, bool body_stays) {
    const MonsterRecord& record = population_[monster];
    Leave& left = outbox_.post_leave(clock_.now);
    left.monster = record.handle;
    left.id = record.id;
    left.prefab = record.prefab;
    left.spawner = SpawnerId(record.origin.spawner);
    left.wave = record.origin.wave;
    left.reason = reason;
    left.body_stays = body_stays;
    if (reason == Reason::escaped) {
        population_.count_escaped();
        waves_.count_escape(record.origin.wave);
    }
    population_.strike_off(monster);
    count_alive(record.origin, -1);
    update_queue(record.prefab, -1);
}

void Engine::linger(Index monster, Time duration) {
    strike_off(monster, Reason::died, true);
    population_.add_body(monster, {(clock_.for_objects() + duration).count(), ++clock_.serial});
    update_queue(population_[monster].prefab);
}

void Engine::end_body(Index monster, bool recycled) {
    const MonsterRecord& record = population_[monster];
    outbox_.post(clock_.for_objects(), BodyEnd{record.handle, record.id, record.prefab, recycled});
    remove_body(monster);
}

void Engine::remove_body(Index monster) {
    population_.remove_body(monster);
    update_queue(population_[monster].prefab);
    clock_.unsettled = true;
}

void Engine::add_children(const MonsterRecord& parent, PrefabId prefab, std::int64_t count, Position position,
                          Random random) {
    queue_.add_children(parent, prefab, count, position, random);
    count_alive(parent.origin, count);
}

void Engine::drop_pending(Index order, std::int64_t count) {
    if (order == emitter_.order())
        emitter_.end();
    count_alive(queue_[order].origin, -count);
    queue_.remove_pending(order, count);
}

void Engine::clear_runs(Index first, Index end) {
    for (Index run = first; run < end; ++run)
        queue_.for_each(queue_.of_run(run).pending, [this](Index order) { drop_pending(order, queue_[order].count); });
    for (const Index monster : population_.living_of_runs(first, end))
        leave(monster, Reason::cleared);
}

void Engine::clear_requested(std::uint32_t wave) {
    const auto is_its = [wave](const Origin& origin) { return origin.is_awaited_request() && origin.wave == wave; };
    queue_.for_each_pending([&](Index order) {
        if (is_its(queue_[order].origin))
            drop_pending(order, queue_[order].count);
    });
    for (const Index monster : population_.living(true)) {
        if (is_its(population_[monster].origin))
            leave(monster, Reason::cleared);
    }
}

// With `only_waves`, it spares the monsters of the chapter's own spawners. It leaves bodies alone.
void Engine::clear_all(bool only_waves) {
    queue_.for_each_pending([&](Index order) {
        if (!only_waves || queue_[order].origin.wave != 0)
            drop_pending(order, queue_[order].count);
    });
    for (const Index monster : population_.living(only_waves))
        leave(monster, Reason::cleared);
}

// For living and pending monsters alike.
void Engine::count_alive(const Origin& origin, std::int64_t change, bool touches) {
    add_alive(origin, change);
    runs_.note_population_change();
    clock_.unsettled = true;
    if (touches && origin.run != none)
        runs_.touch(origin.run);
}

void Engine::add_alive(const Origin& origin, std::int64_t change) {
    if (origin.run != none)
        runs_.add_alive(origin.run, change);
    else
        waves_.add_alive(origin, change);
    if (origin.squad != none) [[unlikely]]
        count_in_squad(origin, change);
}

void Engine::count_in_squad(const Origin& origin, std::int64_t change) {
    const std::int64_t squads = squads_.add_members(origin.squad, change);
    if (origin.run != none)
        runs_.add_followers(origin.run, change - squads);
}

void Engine::update_queue(PrefabId prefab, std::int64_t living) {
    queue_.update_cap();
    if (living != 0 && plan_.has_prefab_caps) [[unlikely]]
        queue_.count_living(prefab, living);
    if (queue_.policy(prefab) == WhenEmpty::recycle)
        queue_.set_can_recycle(prefab, population_.next_to_recycle(prefab) != none);
}

} // namespace spawnwell::detail
