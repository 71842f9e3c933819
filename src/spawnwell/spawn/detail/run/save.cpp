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
    save_turns(data);
    save_monsters(data);
    encode(data, bytes);
    return true;
}

std::uint64_t Engine::fingerprint() {
    if (!plan_.fingerprint)
        plan_.fingerprint = fingerprint_of(plan_, table_, names_);
    return *plan_.fingerprint;
}

Origin Engine::saved(Origin origin) const {
    origin.point = origin.point != none ? plan_.point_ranks[origin.point] : none;
    return origin;
}

void Engine::save_turns(SnapshotData& data) const {

    data.entries.clear();
    const auto add_entry = [&](Index order) {
        data.entries.push_back({orders_[order], queue_.is_inside(order), queue_.rank(order)});
        data.entries.back().order.origin = saved(orders_[order].origin);
    };
    for (const SnapshotData::OpenTurn& turn : data.turns) {
        for (auto [index, end] = runs_.in_slot(turn.slot); index < end; ++index) {
            const Run& run = runs_[index];
            if (run.batch != none)
                add_entry(run.batch);
            for (const List& list : {run.reservations, run.children})
                list.for_each<&Order::links>(orders_, add_entry);
        }
    }
    for (Index order = 0; order < orders_.size(); ++order) {
        if (orders_[order].kind == Order::Kind::children && orders_[order].origin.run == none)
            add_entry(order);
    }
    runs_.save(data);
}

void Engine::save_monsters(SnapshotData& data) const {
    data.monsters.clear();
    data.bodies.clear();
    for (Index index = 0; index < monsters_.end_index(); ++index) {
        const MonsterRecord& record = monsters_[index];
        if (record.state == MonsterRecord::State::alive)
            data.monsters.push_back({record.handle.index(), record.id, record.random, saved(record.origin)});
        else if (record.state == MonsterRecord::State::body)
            data.bodies.push_back({record.handle.index(), record.id, bodies_[record.body].node.rank});
    }
}

} // namespace spawnwell::detail
