#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

bool Engine::save(std::vector<std::byte>& bytes) {
    if (status_.outcome() == Outcome::invalid || release_.order != none || next_plan_ || outbox_.holds_event_back())
        return false;
    SnapshotData& data = data_;
    data.fingerprint = fingerprint();
    data.seed = values_.seed();
    status_.save(data);
    data.clock = clock_;

    data.counts_are_stale = counts_are_stale_;

    waves_.save(data);
    data.spawned = tally_.spawned;
    data.peak_alive = tally_.peak_alive;
    outbox_.save(data);
    data.table.take(table_);
    data.pools.clear();
    for (std::size_t i = 0; i < table_.prefab_count(); ++i)
        data.pools.push_back(
            {Hash().add(table_.name(PrefabId(i))).value(), i < pools_.size() ? pools_[i].tally : PrefabTally{}});
    inputs_.save(data);
    queue_.save(data);
    runs_.save(data);
    save_monsters(data);
    encode(data, bytes);
    return true;
}

std::uint64_t Engine::fingerprint() {
    if (!plan_.fingerprint)
        plan_.fingerprint = fingerprint_of(plan_, table_, names_);
    return *plan_.fingerprint;
}

void Engine::save_monsters(SnapshotData& data) const {
    data.monsters.clear();
    data.bodies.clear();
    for (Index index = 0; index < monsters_.end_index(); ++index) {
        const MonsterRecord& record = monsters_[index];
        if (record.state == MonsterRecord::State::alive)
            data.monsters.push_back(
                {record.handle.index(), record.id, record.random, saved_origin(record.origin, plan_)});
        else if (record.state == MonsterRecord::State::body)
            data.bodies.push_back({record.handle.index(), record.id, bodies_[record.body].node.rank});
    }
}

} // namespace spawnwell::detail
