#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

bool Engine::save(std::vector<std::byte>& bytes) {
    if (status_.outcome() == Outcome::invalid || release_.order != none || next_plan_ || outbox_.holds_event_back())
        return false;
    SnapshotData& data = data_;
    data.fingerprint = fingerprint();
    data.seed = options_.seed;
    status_.save(data);
    data.clock = clock_;
    data.population_changed = population_changed_;
    data.counts_are_stale = counts_are_stale_;

    data.leader = leader_;
    data.upcoming = upcoming_;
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
    data.turns.clear();
    data.runs.clear();
    data.decks.clear();
    data.picks.clear();
    data.entries.clear();
    const auto add_entry = [&](Index order) {
        data.entries.push_back({orders_[order], queue_.is_inside(order), queue_.rank(order)});
        data.entries.back().order.origin = saved(orders_[order].origin);
    };
    const auto add_turn = [&](Index block) {
        const Turn& turn = turns_[block];
        data.turns.push_back({block, turn.list, turn.wave, turn.turn, turn.started, turn.deadline});
        for (const Run& run : std::span(runs_).subspan(turn.first_run, list_of(turn).size)) {
            data.runs.push_back({run, run.has_timer ? Time(run.node.rank.due) : Time::max()});
            for (const Index point : run.deck)
                data.decks.push_back(plan_.point_ranks[point]);
            if (run.batch != none) {
                add_entry(run.batch);
                if (plan_of(run).draws_picks)
                    data.picks.insert(data.picks.end(), run.picks.begin(), run.picks.end());
            }
            for (const List& list : {run.reservations, run.children}) {
                for (Index order = list.first; order != none; order = orders_[order].links.next)
                    add_entry(order);
            }
        }
    };
    if (turns_[0].list != none)
        add_turn(0);
    std::for_each(running_.begin(), running_.end(), add_turn);
    for (Index order = 0; order < orders_.size(); ++order) {
        if (orders_[order].kind == Order::Kind::children && orders_[order].origin.run == none)
            add_entry(order);
    }
    data.touched.clear();
    std::copy_if(to_judge_.begin(), to_judge_.end(), std::back_inserter(data.touched),
                 [this](Index run) { return runs_[run].phase != Run::Phase::unused; });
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
