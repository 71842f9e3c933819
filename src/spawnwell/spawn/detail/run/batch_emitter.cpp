#include "spawnwell/spawn/detail/run/batch_emitter.hpp"

#include "spawnwell/spawn/detail/run/spots.hpp"

namespace spawnwell::detail {

void BatchEmitter::reserve(std::size_t members) {
    spots_.reserve(members);
    promised_prefabs_.reserve(members);
}

void BatchEmitter::begin(Index order) {
    SPAWNWELL_ASSERT(!is_busy(), "one order comes out at a time");
    const Order::Kind kind = queue_[order].kind;
    now_ = {.order = order, .rank = queue_.rank(order), .picks = 1};
    if (kind == Order::Kind::children) {
        now_.stage = Stage::placing;
        return;
    }
    if (kind == Order::Kind::batch)
        now_.picks = run().batch_picks;
    queue_.withdraw(order);
    // The game runs between the events of a batch, and must not pop the objects that the rest of it counts on.
    if (!offers_ && (queue_[order].pick.prefab || queue_[order].count == 1))
        return;
    queue_.for_each_claimed_pool(order, [this](PrefabId prefab, std::int64_t need) { promise(prefab, need); });
}

void BatchEmitter::promise(PrefabId prefab, std::int64_t objects) {
    promised_prefabs_.push_back(prefab);
    promised_[prefab] += objects;
    pools_.promise(prefab, objects);
}

void BatchEmitter::end() {
    now_.order = none;
    for (; !promised_prefabs_.empty(); promised_prefabs_.pop_back()) {
        const PrefabId prefab = promised_prefabs_.back();
        pools_.promise(prefab, -std::exchange(promised_[prefab], 0));
    }
}

BatchEmitter::Step BatchEmitter::next_step() {
    SPAWNWELL_ASSERT(is_busy() && !is_through(), "a pick is left");
    if (now_.stage == Stage::next_pick) {
        now_.stage = choose_spots() ? Stage::offered : Stage::refused;
        if (offers_ && now_.stage == Stage::offered)
            return Step::offer;
    }
    if (now_.stage == Stage::refused) {
        keep_refused_pick();
        return Step::pass;
    }
    if (now_.stage == Stage::offered)
        accept_pick();
    return Step::place;
}

bool BatchEmitter::refuse() {
    if (!is_busy() || now_.stage != Stage::offered)
        return false;
    now_.stage = Stage::refused;
    return true;
}

bool BatchEmitter::take_promised(PrefabId prefab) {
    if (promised_[prefab] == 0)
        return false;
    --promised_[prefab];
    pools_.promise(prefab, -1);
    return true;
}

void BatchEmitter::next_member() {
    if (++now_.member == spots_.size()) {
        now_.stage = Stage::next_pick;
        ++now_.pick;
    }
}

std::int64_t BatchEmitter::members_to_come() const {
    const bool is_half_out = is_busy() && now_.stage == Stage::placing && !queue_[order()].is_pending();
    return is_half_out ? static_cast<std::int64_t>(current_pick().size()) - now_.member : 0;
}

std::span<const PrefabId> BatchEmitter::current_pick() const {
    const Order& order = queue_[now_.order];
    if (order.pick.prefab)
        return {&order.pick.prefab, 1};
    const Run& run = runs_[order.origin.run];
    return order.kind == Order::Kind::batch ? run.members_of(now_.pick) : run.plan->members_of(order.pick);
}

// False if all of the spawner's points are off.
bool BatchEmitter::choose_spots() {
    spots_.clear();
    if (queue_[order()].kind == Order::Kind::request) [[unlikely]]
        return choose_spot_of_request();
    Run& run = this->run();
    if (!run.deck.empty())
        return choose_spots_at_point(run);
    for (std::size_t members = current_pick().size(); members > 0; --members)
        spots_.emplace_back();
    return true;
}

// It leaves its spawner's deck and streams alone, and draws anew for each time that it is due.
bool BatchEmitter::choose_spot_of_request() {
    const Order& request = queue_[order()];
    std::span<const Index> points(&request.origin.point, request.origin.point != none ? 1 : 0);
    if (request.origin.spawner != none)
        points = plan_.spawners[request.origin.spawner].points;
    if (request.has_position || points.empty()) {
        spots_.push_back(request.position);
        return true;
    }
    const auto is_on = [this](Index point) { return inputs_.point(point).is_on; };
    const auto choices = static_cast<std::uint64_t>(std::count_if(points.begin(), points.end(), is_on));
    if (choices == 0)
        return false;
    Random random = request.random.branch(0).branch(static_cast<std::uint64_t>(now_.rank.due));
    std::uint64_t to_pass = random.below(choices);
    now_.point =
        *std::find_if(points.begin(), points.end(), [&](Index point) { return is_on(point) && to_pass-- == 0; });
    spots_.push_back(
        lone_spot(plan_.chapter.points[now_.point], inputs_.point(now_.point).position, request.ring_turns, random));
    return true;
}

bool BatchEmitter::choose_spots_at_point(Run& run) {
    const std::int64_t members = std::ssize(current_pick());
    if (now_.ring_places == 0 || !inputs_.point(now_.point).is_on) {
        now_.ring_places = now_.ring_place = 0;
        now_.point = deal_point(run);
        if (now_.point == none)
            return false;
    }
    const Point& point = plan_.chapter.points[now_.point];
    const Position centre = inputs_.point(now_.point).position;
    if (point.even && now_.ring_places == 0) {
        now_.ring_places = queue_[order()].kind == Order::Kind::batch ? run.monsters_from(now_.pick) : members;
        now_.ring_angle = run.spots.unit();
    }
    for (std::int64_t member = 0; member < members; ++member) {
        if (!point.even) {
            spots_.push_back(random_spot(point, centre, run.spots));
            continue;
        }
        const double share = static_cast<double>(now_.ring_place++) / static_cast<double>(now_.ring_places);
        spots_.push_back(ring_spot(point, centre, now_.ring_angle + share));
    }
    return true;
}

// Shuffles as it deals. Two rounds' worth of cards show every point at least once.
Index BatchEmitter::deal_point(Run& run) const {
    const Index size = size_of(run.deck);
    for (Index tries = 0; tries < size * 2; ++tries) {
        run.dealt = run.dealt < size ? run.dealt : 0;
        if (size - run.dealt > 1)
            std::swap(run.deck[run.dealt], run.deck[run.dealt + static_cast<Index>(run.spots.below(size - run.dealt))]);
        if (const Index point = run.deck[run.dealt++]; inputs_.point(point).is_on)
            return point;
    }
    return none;
}

void BatchEmitter::accept_pick() {
    now_.member = 0;
    now_.stage = Stage::placing;
    if (queue_[order()].kind == Order::Kind::request)
        return;
    Run& run = this->run();
    run.used += run.source().budget ? plan_.cost_of(*run.plan, run.picks[static_cast<std::size_t>(now_.pick)]) : 1;
    ++run.emitted;
}

void BatchEmitter::keep_refused_pick() {
    if (queue_[order()].kind == Order::Kind::batch && run().plan->draws_picks)
        run().picks[static_cast<std::size_t>(now_.refusals)] = run().picks[static_cast<std::size_t>(now_.pick)];
    ++now_.refusals;
    now_.stage = Stage::next_pick;
    ++now_.pick;
}

void BatchEmitter::save(SchedulerData& data) const {
    data.emission = is_busy() ? now_ : Emission{};
    data.spots.clear();
    data.promises.clear();
    if (!is_busy())
        return;
    const auto is_its = [this](const SchedulerData::Entry& entry) { return entry.index == order(); };
    data.emission.order =
        static_cast<Index>(std::find_if(data.entries.begin(), data.entries.end(), is_its) - data.entries.begin());
    data.emission.point = saved_point(now_.point, plan_);
    if (now_.stage != Stage::next_pick && queue_[order()].kind != Order::Kind::children)
        data.spots = spots_;
    for (const PrefabId prefab : promised_prefabs_)
        data.promises.push_back({prefab, promised_[prefab]});
}

void BatchEmitter::restore(const SchedulerData& data) {
    spots_ = data.spots;
    for (const SchedulerData::Promise& saved : data.promises)
        promise(data.prefab_of(saved.pool), saved.objects);
    now_ = data.emission;
    now_.point = restored_point(now_.point, plan_);
}

std::string_view BatchEmitter::validate() const {
    if (is_busy())
        return queue_[order()].kind != Order::Kind::gone ? "" : "the order that is coming out exists";
    const bool has_promised =
        std::any_of(promised_.begin(), promised_.end(), [](std::int64_t count) { return count != 0; });
    return has_promised || !promised_prefabs_.empty() ? "nothing is promised while idle" : "";
}

} // namespace spawnwell::detail
