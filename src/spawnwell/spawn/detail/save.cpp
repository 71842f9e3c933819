#include "spawnwell/spawn/detail/engine.hpp"

namespace spawnwell::detail {

bool Engine::save(std::vector<std::byte>& bytes) {
    if (outcome_ == Outcome::invalid || release_.order != none || next_plan_ || (journal_ && journal_->held))
        return false;
    Image& image = image_;
    image.meaning = meaning();
    image.seed = options_.seed;
    image.outcome = outcome_;
    image.clock = *this;
    image.leader = leader_;
    image.upcoming = upcoming_;
    image.spawned = tally_.spawned;
    image.peak_alive = tally_.peak_alive;
    image.returning = returning_;
    image.notices.assign(notices_.begin() + static_cast<std::ptrdiff_t>(notices_read_), notices_.end());
    image.table.take(table_);
    image.pools.clear();
    for (std::size_t i = 0; i < table_.prefab_count(); ++i)
        image.pools.push_back(
            {Hash().add(table_.name(PrefabId(i))).value(), i < pools_.size() ? pools_[i].tally : PrefabTally{}});
    save_controls(image);
    save_turns(image);
    save_monsters(image);
    encode(image, bytes);
    return true;
}

std::uint64_t Engine::meaning() {
    if (!plan_->meaning)
        plan_->meaning = meaning_of(*plan_, table_, names_);
    return *plan_->meaning;
}

void Engine::save_controls(Image& image) const {
    image.keep_overrides = keep_overrides_;
    image.points.clear();
    for (const Index point : plan_->points_by_name)
        image.points.push_back(points_[point]);
    image.signals.clear();
    for (const SignalId signal : plan_->signals_by_name)
        image.signals.push_back(signals_[signal.index()]);
    image.variables.clear();
    for (const auto& [name, steps] : variables_)
        image.variables.push_back({steps.low, settings_.find(name)->second.has_value()});
}

Origin Engine::saved(Origin origin) const {
    origin.point = origin.point != none ? plan_->point_ranks[origin.point] : none;
    return origin;
}

void Engine::save_turns(Image& image) const {
    image.turns.clear();
    image.runs.clear();
    image.decks.clear();
    image.picks.clear();
    image.entries.clear();
    const auto add_entry = [&](Index order) {
        image.entries.push_back({orders_[order], queue_.is_inside(order), queue_.rank(order)});
        image.entries.back().order.origin = saved(orders_[order].origin);
    };
    const auto add_turn = [&](Index block) {
        const Turn& turn = turns_[block];
        image.turns.push_back({block, turn.list, turn.wave, turn.turn, turn.started, turn.deadline});
        for (const Run& run : std::span(runs_).subspan(turn.first_run, list_of(turn).size)) {
            image.runs.push_back({run, run.has_timer ? Time(run.node.rank.due) : Time::max()});
            for (const Index point : run.deck)
                image.decks.push_back(plan_->point_ranks[point]);
            if (run.batch != none) {
                add_entry(run.batch);
                if (plan_of(run).draws_picks)
                    image.picks.insert(image.picks.end(), run.picks.begin(), run.picks.end());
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
    image.touched.clear();
    std::copy_if(to_judge_.begin(), to_judge_.end(), std::back_inserter(image.touched),
                 [this](Index run) { return runs_[run].phase != Run::Phase::unused; });
}

void Engine::save_monsters(Image& image) const {
    image.monsters.clear();
    image.bodies.clear();
    for (Index index = 0; index < monsters_.end_index(); ++index) {
        const MonsterRecord& record = monsters_[index];
        if (record.state == MonsterRecord::State::alive)
            image.monsters.push_back({record.handle.index(), record.id, record.random, saved(record.origin)});
        else if (record.state == MonsterRecord::State::body)
            image.bodies.push_back({record.handle.index(), record.id, bodies_[record.body].node.rank});
    }
}

} // namespace spawnwell::detail
