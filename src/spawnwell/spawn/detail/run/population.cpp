#include "spawnwell/spawn/detail/run/population.hpp"

namespace spawnwell::detail {

void Population::detach() {
    if (watcher_ == none)
        return;
    for_each([this](const MonsterRecord& record) { TableAccess::let_go(table_, record.handle); });
    TableAccess::unwatch(table_, std::exchange(watcher_, none));
}

void Population::reserve(std::size_t monsters, std::size_t bodies) {
    monsters_.reserve(monsters);
    bodies_.reserve(bodies);
    gathered_.reserve(monsters);
}

void Population::clear() {
    for_each([this](const MonsterRecord& record) { TableAccess::let_go(table_, record.handle); });
    monsters_.clear();
    bodies_.clear();
    body_timers_ = {};
    std::fill(runs_.begin(), runs_.end(), List{});
    std::fill(pools_.begin(), pools_.end(), PoolRecords{});
    tally_.spawned = tally_.alive = tally_.peak_alive = tally_.escaped = 0;
}

void Population::clear_tallies() {
    for (PoolRecords& pool : pools_)
        pool.tally = {};
    tally_.spawned = tally_.escaped = 0;
    tally_.peak_alive = tally_.alive;
}

void Population::carry(const PlanMatching& matching, std::span<const RunMove> moves, Index runs) {
    const std::vector<List> old = std::exchange(runs_, std::vector<List>(runs));
    for (const RunMove& move : moves)
        give_to(runs_[move.to] = old[move.from], move.to);
    for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
        if (monsters_[monster].is_alive())
            monsters_[monster].origin.carry(matching);
    }
}

void Population::give_to(const List& monsters, Index run) {
    monsters.for_each<&MonsterRecord::in_run>(monsters_, [&](Index monster) { monsters_[monster].origin.run = run; });
}

Index Population::take(SlotHandle handle, PrefabId prefab, std::uint64_t id) {
    const Index monster = monsters_.take();
    MonsterRecord& record = monsters_[monster];
    record.handle = handle;
    record.id = id;
    record.prefab = prefab;
    record.body = none;
    TableAccess::claim(table_, handle, watcher_, monster);
    return monster;
}

const MonsterRecord& Population::add(SlotHandle handle, PrefabId prefab, const Origin& origin, Index point,
                                     Random random, std::uint64_t id) {
    if (id == 0) {
        id = static_cast<std::uint64_t>(++tally_.spawned);
        ++pools_[prefab.index()].tally.spawned;
    }
    const Index monster = take(handle, prefab, id);
    // Field by field: copying a struct that was just written so stalls the processor.
    MonsterRecord& record = monsters_[monster];
    record.random = random;
    record.origin.run = origin.run;
    record.origin.spawner = origin.spawner;
    record.origin.point = point;
    record.origin.wave = origin.wave;
    record.origin.turn_number = origin.turn_number;
    record.origin.squad = origin.squad;
    if (origin.run != none)
        runs_[origin.run].append<&MonsterRecord::in_run>(monsters_, monster);
    list_in_pool(monster);
    tally_.peak_alive = std::max(tally_.peak_alive, ++tally_.alive);
    return record;
}

Index Population::add_timed_object(SlotHandle handle, Rank timer) {
    reserve_body();
    const Index record = take(handle, table_.prefab_of(handle), 0);
    add_body(record, timer);
    return record;
}

void Population::strike_off(Index monster) {
    const MonsterRecord& record = monsters_[monster];
    SPAWNWELL_ASSERT(record.is_alive(), "a monster leaves once");
    if (record.origin.run != none)
        runs_[record.origin.run].unlink<&MonsterRecord::in_run>(monsters_, monster);
    unlist_from_pool(monster);
    --tally_.alive;
}

void Population::remove(Index monster) {
    TableAccess::let_go(table_, monsters_[monster].handle);
    monsters_[monster].body = MonsterRecord::gone;
    monsters_.remove(monster);
}

void Population::add_body(Index monster, Rank timer) {
    MonsterRecord& record = monsters_[monster];
    record.origin = {};
    record.body = bodies_.add({{timer, {}, none, false}, monster});
    body_timers_.push(bodies_, record.body);
    list_in_pool(monster);
}

void Population::remove_body(Index monster) {
    MonsterRecord& record = monsters_[monster];
    SPAWNWELL_ASSERT(record.is_body(), "only a body's time can end");
    unlist_from_pool(monster);
    body_timers_.erase(bodies_, record.body);
    bodies_.remove(record.body);
    remove(monster);
}

Random Population::next_summons(Index monster) {
    Random& random = monsters_[monster].random;
    random = random.branch(0);
    return random.branch(0).branch(0);
}

std::span<const Index> Population::living_of_runs(Index first, Index end) {
    gathered_.clear();
    for (Index run = first; run < end; ++run)
        runs_[run].for_each<&MonsterRecord::in_run>(monsters_, [this](Index monster) { gathered_.push_back(monster); });
    return gathered_by_age();
}

std::span<const Index> Population::living(bool only_of_waves) {
    gathered_.clear();
    for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
        const MonsterRecord& record = monsters_[monster];
        if (record.is_alive() && (!only_of_waves || record.origin.wave != 0))
            gathered_.push_back(monster);
    }
    return gathered_by_age();
}

// Bodies go by when they died. How they compare with the living does not matter, as the two have their own lists.
std::span<const Index> Population::gathered_by_age() {
    const auto age = [this](Index monster) {
        const MonsterRecord& record = monsters_[monster];
        return record.is_body() ? bodies_[record.body].node.rank.order : record.id;
    };
    std::sort(gathered_.begin(), gathered_.end(), [&](Index a, Index b) { return age(a) < age(b); });
    return gathered_;
}

void Population::list_for_recycling() {
    for (PoolRecords& pool : pools_)
        pool.living = pool.bodies = {};
    gathered_.clear();
    for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
        if (!monsters_[monster].is_gone() && pools_[monsters_[monster].prefab.index()].recycles)
            gathered_.push_back(monster);
    }
    for (const Index monster : gathered_by_age())
        list_in_pool(monster);
}

void Population::list_in_pool(Index monster) {
    const MonsterRecord& record = monsters_[monster];
    PoolRecords& pool = pools_[record.prefab.index()];
    if (!pool.recycles)
        return;
    if (record.is_body() || pool.living.last == none || monsters_[pool.living.last].id <= record.id)
        return (record.is_body() ? pool.bodies : pool.living).append<&MonsterRecord::in_pool>(monsters_, monster);
    // One that is sent again keeps its age.
    Index younger = pool.living.first;
    while (monsters_[younger].id < record.id)
        younger = monsters_[younger].in_pool.next;
    pool.living.insert_before<&MonsterRecord::in_pool>(monsters_, monster, younger);
}

void Population::unlist_from_pool(Index monster) {
    const MonsterRecord& record = monsters_[monster];
    if (PoolRecords& pool = pools_[record.prefab.index()]; pool.recycles)
        (record.is_body() ? pool.bodies : pool.living).unlink<&MonsterRecord::in_pool>(monsters_, monster);
}

void Population::save(SnapshotData& data, const Plan& plan) const {
    data.spawned = tally_.spawned;
    data.escaped = tally_.escaped;
    data.peak_alive = tally_.peak_alive;
    for (std::size_t i = 0; i < data.pools.size(); ++i)
        data.pools[i].tally = tally(data.table.pools[i].prefab);
    data.monsters.clear();
    data.bodies.clear();
    for_each([&](const MonsterRecord& record) {
        if (record.is_alive())
            data.monsters.push_back(
                {record.handle.index(), record.id, record.random, saved_origin(record.origin, plan)});
        else
            data.bodies.push_back({record.handle.index(), record.id, bodies_[record.body].node.rank});
    });
}

void Population::restore(const SnapshotData& data, const Plan& plan) {
    for (std::size_t i = 0; i < data.pools.size(); ++i) {
        if (const PrefabId prefab = data.table.pools[i].prefab)
            pools_[prefab.index()].tally = data.pools[i].tally;
    }
    const auto take_slot = [&](Index slot, std::uint64_t id) {
        const TableSnapshot::Slot& saved = data.table.slots[slot];
        return take({slot, saved.generation}, data.table.pools[saved.pool].prefab, id);
    };
    for (const SnapshotData::Monster& saved : data.monsters) {
        const Index monster = take_slot(saved.slot, saved.id);
        monsters_[monster].random = saved.random;
        monsters_[monster].origin = restored_origin(saved.origin, plan);
        if (saved.origin.run != none)
            runs_[saved.origin.run].append<&MonsterRecord::in_run>(monsters_, monster);
    }
    for (const SnapshotData::Body& saved : data.bodies) {
        reserve_body();
        add_body(take_slot(saved.slot, saved.id), saved.timer);
    }
    tally_.alive = std::ssize(data.monsters);
    tally_.spawned = data.spawned;
    tally_.escaped = data.escaped;
    tally_.peak_alive = data.peak_alive;
}

std::string_view Population::validate() const {
    std::int64_t alive = 0;
    std::int64_t bodies = 0;
    std::int64_t unlisted = 0;
    for (Index monster = 0; monster < monsters_.end_index(); ++monster) {
        const MonsterRecord& record = monsters_[monster];
        if (record.is_gone())
            continue;
        if (TableAccess::ticket(table_, record.handle, watcher_) != monster ||
            table_.prefab_of(record.handle) != record.prefab)
            return "each record has one slot of its prefab";
        ++(record.is_alive() ? alive : bodies);
        unlisted += (record.origin.run != none ? 1 : 0) + (pools_[record.prefab.index()].recycles ? 1 : 0);
    }
    body_timers_.for_each(bodies_,
                          [&](Index timer) { bodies -= monsters_[bodies_[timer].monster].body == timer ? 1 : 0; });
    if (alive != tally_.alive || bodies != 0)
        return "the living and the bodies' timers equal a recount";
    for (Index run = 0; run < runs_.size(); ++run)
        runs_[run].for_each<&MonsterRecord::in_run>(
            monsters_, [&](Index monster) { unlisted -= monsters_[monster].origin.run == run ? 1 : -1; });
    for (const PoolRecords& pool : pools_) {
        for (const List& list : {pool.living, pool.bodies})
            list.for_each<&MonsterRecord::in_pool>(monsters_, [&](Index /*monster*/) { --unlisted; });
    }
    return unlisted == 0 ? "" : "each run and each recycling pool lists just its own monsters";
}

} // namespace spawnwell::detail
