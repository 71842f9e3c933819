#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

namespace {
constexpr std::uint64_t linger_salt = 1;
constexpr std::uint64_t children_salt = 2;
} // namespace

const Event* Engine::appear(SlotHandle handle, PrefabId prefab, Index order, const Position& position) {
    // Records and events are filled in place: copying one that was just written field by field stalls the processor.
    const Order& own = queue_[order];
    const bool is_child = own.kind == Order::Kind::children;
    const Origin& origin = own.origin;
    Random random = is_child ? queue_.next_child(order) : Random(runs_[origin.run].traits.next());
    const Index monster = monsters_.take();
    MonsterRecord& record = monsters_[monster];
    record.handle = handle;
    record.id = static_cast<std::uint64_t>(++tally_.spawned);
    record.random = random;
    record.origin.run = origin.run;
    record.origin.spawner = origin.spawner;
    record.origin.point = is_child ? origin.point : release_.point;
    record.origin.wave = origin.wave;
    record.origin.turn_number = origin.turn_number;
    record.prefab = prefab;
    record.state = MonsterRecord::State::alive;
    TableAccess::claim(table_, handle, watcher_, monster);
    if (origin.run != none)
        runs_[origin.run].monsters.append<&MonsterRecord::in_run>(monsters_, monster);
    list_in_pool(monster);
    // A reservation that turns into a monster changes nothing that its spawner goes by.
    count_alive(origin, 1, own.kind != Order::Kind::reservation);
    set_appeared(tally_.alive + 1);
    tally_.peak_alive = std::max(tally_.peak_alive, tally_.alive);
    ++pools_[prefab.index()].tally.spawned;

    Spawn& spawn = outbox_.start_spawn(clock_.now);
    spawn.monster = handle;
    spawn.id = record.id;
    spawn.parent = is_child ? own.parent : 0;
    spawn.prefab = prefab;
    spawn.spawner = SpawnerId(origin.spawner);
    spawn.wave = origin.wave;
    spawn.point = PointId(record.origin.point);
    spawn.position = position;
    if (const std::optional<Value>& value = plan_.prefabs[prefab.index()].source->lifetime)
        spawn.lifetime = from_seconds(evaluate(*value, values_.latest(clock_.now), random));
    stats_.read(prefab, origin, is_child, random, outbox_.stats());
    spawn.stats = {outbox_.stats(), names_.stats};
    return outbox_.current();
}

Index Engine::find_living(SlotHandle monster) const {
    const Index index = TableAccess::ticket(table_, monster, watcher_);
    return index != none && monsters_[index].state == MonsterRecord::State::alive ? index : none;
}

bool Engine::report_death(SlotHandle monster, const Position& position, Body body) {
    const Index index = find_living(monster);
    if (index == none)
        return false;
    const MonsterRecord& record = monsters_[index];
    const PrefabPlan& prefab = plan_.prefabs[record.prefab.index()];
    Time lingers{};
    if (body == Body::returns && prefab.source != nullptr && prefab.source->linger) {
        Random random = record.random.branch(linger_salt);
        lingers = status_.checked_time(evaluate(*prefab.source->linger, values_.latest(clock_.now), random),
                                       *prefab.source->linger);
    }
    const Origin origin = record.origin;
    for (std::size_t i = 0; i < prefab.children.size() && status_.is_running(); ++i)
        add_children(record, prefab.children[i].prefab, prefab.children[i].count, position,
                     record.random.branch(children_salt + i));
    if (lingers > Time{})
        linger(index, lingers);
    else
        leave(index, Reason::died, body == Body::kept);
    if (tally_.alive + tally_.waiting_children > limits::count)
        status_.stop_for_crowd(origin, "living monsters and waiting children");
    return true;
}

bool Engine::report_escape(SlotHandle monster) {
    const Index index = find_living(monster);
    if (index != none)
        leave(index, Reason::escaped);
    return index != none;
}

bool Engine::summon(SlotHandle parent, PrefabId prefab, Position position, std::int64_t count) {
    const Index index = find_living(parent);
    if (index == none || !plan_.has(prefab) || !status_.is_running() || count < 1 ||
        count > limits::count - tally_.alive - tally_.waiting_children)
        return false;
    if (table_.options(prefab).limit() == 0 && table_.options(prefab).when_empty != WhenEmpty::skip)
        return false;
    // The parent's stream moves on, so that each summons draws anew.
    MonsterRecord& record = monsters_[index];
    record.random = record.random.branch(0);
    add_children(record, prefab, count, position, record.random.branch(0).branch(0));
    return true;
}

void Engine::leave(Index monster, Reason reason, bool body_stays) {
    strike_off(monster, reason, body_stays);
    forget(monster);
}

// It stops counting as alive.
void Engine::strike_off(Index monster, Reason reason, bool body_stays) {
    const MonsterRecord& record = monsters_[monster];
    Leave& left = outbox_.post_leave(clock_.now);
    left.monster = record.handle;
    left.id = record.id;
    left.prefab = record.prefab;
    left.spawner = SpawnerId(record.origin.spawner);
    left.wave = record.origin.wave;
    left.reason = reason;
    left.body_stays = body_stays;
    if (record.origin.run != none)
        runs_[record.origin.run].monsters.unlink<&MonsterRecord::in_run>(monsters_, monster);
    unlist_from_pool(monster);
    count_alive(record.origin, -1);
    set_appeared(tally_.alive - 1);
}

void Engine::linger(Index monster, Time duration) {
    bodies_.reserve_one();
    strike_off(monster, Reason::died, true);
    MonsterRecord& record = monsters_[monster];
    record.state = MonsterRecord::State::body;
    record.origin.run = none;
    record.body = bodies_.add({{{(clock_.now + duration).count(), ++clock_.serial}, {}, none, false}, monster});
    body_timers_.push(bodies_, record.body);
    list_in_pool(monster);
}

void Engine::end_body(Index monster, bool recycled) {
    MonsterRecord& record = monsters_[monster];
    outbox_.post(clock_.now, BodyEnd{record.handle, record.id, record.prefab, recycled});
    unlist_from_pool(monster);
    body_timers_.erase(bodies_, record.body);
    bodies_.remove(std::exchange(record.body, none));
    forget(monster);
    clock_.unsettled = true;
}

void Engine::forget(Index monster) {
    TableAccess::let_go(table_, monsters_[monster].handle);
    monsters_[monster].state = MonsterRecord::State::gone;
    monsters_.remove(monster);
}

void Engine::let_go_of_monsters() {
    for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
        if (monsters_[monster].state != MonsterRecord::State::gone)
            TableAccess::let_go(table_, monsters_[monster].handle);
    }
}

void Engine::for_each_monster(const std::function<void(const MonsterInfo&)>& visit) const {
    for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
        const MonsterRecord& record = monsters_[monster];
        if (record.state != MonsterRecord::State::gone)
            visit({record.handle, record.id, record.prefab, record.state == MonsterRecord::State::body});
    }
}

void Engine::slot_lost(std::uint32_t ticket) {
    if (monsters_[ticket].state == MonsterRecord::State::alive)
        leave(ticket, Reason::escaped);
    else
        end_body(ticket, false);
}

// For monsters and waiting children alike.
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
    else if (origin.wave != 0)
        waves_.add_survivors(change);
}

void Engine::set_appeared(std::int64_t count) {
    tally_.alive = count;
    queue_.update_cap();
}

void Engine::list_in_pool(Index monster) {
    const MonsterRecord& record = monsters_[monster];
    PoolState& pool = pools_[record.prefab.index()];
    if (queue_.policy(record.prefab) != WhenEmpty::recycle)
        return;
    (record.body != none ? pool.bodies : pool.living).append<&MonsterRecord::in_pool>(monsters_, monster);
    queue_.set_can_recycle(record.prefab, true);
}

void Engine::unlist_from_pool(Index monster) {
    const MonsterRecord& record = monsters_[monster];
    PoolState& pool = pools_[record.prefab.index()];
    if (queue_.policy(record.prefab) != WhenEmpty::recycle)
        return;
    (record.body != none ? pool.bodies : pool.living).unlink<&MonsterRecord::in_pool>(monsters_, monster);
    queue_.set_can_recycle(record.prefab, pool.bodies.first != none || pool.living.first != none);
}

void Engine::clear_runs(Index first, Index end) {
    gathered_.clear();
    for (Index index = first; index < end; ++index) {
        const Run& run = runs_[index];
        queue_.for_each(queue_.of_run(index).children,
                        [this](Index order) { drop_children(order, queue_[order].count); });
        for (Index monster = run.monsters.first; monster != none; monster = monsters_[monster].in_run.next)
            gathered_.push_back(monster);
    }
    clear_gathered();
}

// With `only_waves`, it spares the monsters of the chapter's own spawners, and all bodies.
void Engine::clear_all(bool only_waves) {
    queue_.for_each_children([&](Index order) {
        if (!only_waves || queue_[order].origin.wave != 0)
            drop_children(order, queue_[order].count);
    });
    gathered_.clear();
    for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
        const MonsterRecord& record = monsters_[monster];
        if (record.state == MonsterRecord::State::alive && (!only_waves || record.origin.wave != 0))
            gathered_.push_back(monster);
    }
    clear_gathered();
    while (!only_waves && !body_timers_.empty())
        end_body(bodies_[body_timers_.top(bodies_)].monster, false);
}

void Engine::clear_gathered() {
    std::sort(gathered_.begin(), gathered_.end(),
              [this](Index a, Index b) { return monsters_[a].id < monsters_[b].id; });
    for (const Index monster : gathered_)
        leave(monster, Reason::cleared);
}

// The run is over. Its monsters and their children go on without it.
void Engine::orphan(Index run) {
    const std::int64_t alive = runs_.close(run);
    waves_.add_survivors(runs_[run].is_chapters_own() ? 0 : alive);
    give_to(runs_[run], none);
    runs_[run].monsters = {};
    queue_.orphan(run);
}

void Engine::give_to(const Run& run, Index owner) {
    for (Index monster = run.monsters.first; monster != none; monster = monsters_[monster].in_run.next)
        monsters_[monster].origin.run = owner;
}

} // namespace spawnwell::detail
