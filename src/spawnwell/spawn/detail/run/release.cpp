#include "spawnwell/spawn/detail/run/engine.hpp"
#include "spawnwell/spawn/detail/run/spots.hpp"

namespace spawnwell::detail {

namespace {
constexpr Time retry_delay = std::chrono::milliseconds(100);
}

void Engine::begin_release(Index order) {
    const Order& own = queue_[order];
    release_ = {.order = order, .rank = queue_.rank(order), .picks = 1};
    if (own.kind == Order::Kind::children) {
        release_.stage = Release::Stage::placing;
        return;
    }
    const Run& run = runs_[own.origin.run];
    if (own.kind == Order::Kind::batch)
        release_.picks = run.batch_picks;
    queue_.withdraw(order);
    // The game runs between the events of a batch, and must not pop the objects that the rest of it counts on.
    if (release_.picks == 1 && run.plan->squad_size == 1 && !options_.offers)
        return;
    queue_.for_each_claimed_pool(order, [this](PrefabId prefab, std::int64_t need) {
        promised_.push_back(prefab);
        promised_objects_[prefab.index()] = need;
        TableAccess::promise(table_, prefab, need);
    });
}

// Null if it has made progress but has no event of its own to give.
const Event* Engine::continue_release() {
    if (release_.stage == Release::Stage::next_pick) {
        if (!choose_spots()) {
            keep_refused_pick();
            return nullptr;
        }
        release_.stage = Release::Stage::offered;
        if (options_.offers) {
            const Origin& origin = queue_[release_.order].origin;
            return outbox_.give_offer(clock_.now,
                                      {SpawnerId(origin.spawner), PointId(release_.point), current_pick(), spots_});
        }
    }
    if (release_.stage == Release::Stage::refused) {
        keep_refused_pick();
        return nullptr;
    }
    if (release_.stage == Release::Stage::offered)
        accept_pick();
    return place_member();
}

bool Engine::refuse() {
    if (release_.order == none || release_.stage != Release::Stage::offered || outbox_.current()->offer() == nullptr)
        return false;
    release_.stage = Release::Stage::refused;
    return true;
}

std::span<const PrefabId> Engine::current_pick() const {
    const Order& order = queue_[release_.order];
    if (order.kind != Order::Kind::batch)
        return {&order.prefab, 1};
    const Run& run = runs_[order.origin.run];
    if (run.plan->draws_picks)
        return {&run.picks[static_cast<std::size_t>(release_.pick)], 1};
    return run.plan->prefabs;
}

// False if all of the spawner's points are off.
bool Engine::choose_spots() {
    Run& run = runs_[queue_[release_.order].origin.run];
    spots_.clear();
    if (!run.deck.empty())
        return choose_spots_at_point(run);
    for (std::int64_t member = 0; member < run.plan->squad_size; ++member)
        spots_.emplace_back();
    return true;
}

bool Engine::choose_spots_at_point(Run& run) {
    const std::int64_t members = run.plan->squad_size;
    if (release_.ring_from < 0 || !inputs_.point(release_.point).is_on) {
        release_.ring_from = -1;
        release_.point = deal_point(run);
        if (release_.point == none)
            return false;
    }
    const Point& point = plan_.chapter.points[release_.point];
    const Position centre = inputs_.point(release_.point).position;
    if (point.even && release_.ring_from < 0) {
        release_.ring_from = release_.pick;
        release_.ring_angle = run.spots.unit();
    }
    for (std::int64_t member = 0; member < members; ++member) {
        if (!point.even) {
            spots_.push_back(random_spot(point, centre, run.spots));
            continue;
        }
        const auto place = static_cast<double>((release_.pick - release_.ring_from) * members + member);
        const auto places = static_cast<double>((release_.picks - release_.ring_from) * members);
        spots_.push_back(ring_spot(point, centre, release_.ring_angle + place / places));
    }
    return true;
}

// Shuffles as it deals. Two rounds' worth of cards show every point at least once.
Index Engine::deal_point(Run& run) {
    const Index size = size_of(run.deck);
    for (Index tries = 0; tries < size * 2; ++tries) {
        run.dealt = run.dealt < size ? run.dealt : 0;
        if (size - run.dealt > 1)
            std::swap(run.deck[run.dealt], run.deck[run.dealt + run.spots.below(size - run.dealt)]);
        if (const Index point = run.deck[run.dealt++]; inputs_.point(point).is_on)
            return point;
    }
    return none;
}

void Engine::accept_pick() {
    Run& run = runs_[queue_[release_.order].origin.run];
    run.used += run.source().budget ? plan_.prefabs[current_pick().front().index()].cost : 1;
    ++run.released;
    release_.member = 0;
    release_.stage = Release::Stage::placing;
}

// The refused picks gather at the front, as what is left of the batch.
void Engine::keep_refused_pick() {
    const Order& order = queue_[release_.order];
    Run& run = runs_[order.origin.run];
    if (order.kind == Order::Kind::batch && run.plan->draws_picks)
        run.picks[static_cast<std::size_t>(release_.refusals)] = current_pick().front();
    ++release_.refusals;
    release_.stage = Release::Stage::next_pick;
    if (++release_.pick == release_.picks)
        finish_release();
}

const Event* Engine::place_member() {
    const Index index = release_.order;
    const Order::Kind kind = queue_[index].kind;
    const std::span<const PrefabId> pick = current_pick();
    const std::size_t members = pick.size();
    const PrefabId prefab = pick[release_.member];

    bool has_object = true;
    if (promised_objects_[prefab.index()] > 0) {
        --promised_objects_[prefab.index()];
        TableAccess::promise(table_, prefab, -1);
    } else if (kind != Order::Kind::reservation && queue_.policy(prefab) == WhenEmpty::skip) {
        has_object = queue_.has_spare(prefab, release_.rank);
    } else if (kind != Order::Kind::reservation && queue_.policy(prefab) == WhenEmpty::recycle) {
        if (table_.room(prefab) <= 0 && recycle(prefab))
            return nullptr;
    }
    if (has_object && !is_within_limits(prefab, queue_[index]))
        return nullptr;

    population_.reserve_one();
    const SlotHandle handle = has_object ? table_.acquire(prefab) : SlotHandle{};
    // A hook of the pool's has stopped the spawner.
    if (release_.order != index) [[unlikely]] {
        table_.release(handle);
        return nullptr;
    }
    const bool is_child = kind == Order::Kind::children;
    const Event* event = nullptr;
    if (table_.contains(handle))
        event = appear(handle, prefab, index, is_child ? queue_[index].position : spots_[release_.member]);
    // Where one child finds no object, neither do its brothers.
    const std::int64_t count = is_child && event == nullptr ? queue_[index].count : 1;
    if (event == nullptr) {
        population_.count_skipped(prefab, count);
        count_alive(queue_[index].origin, 0);
    }
    if (is_child) {
        end_release();
        drop_children(index, count);
    } else if (++release_.member == members) {
        release_.stage = Release::Stage::next_pick;
        if (++release_.pick == release_.picks)
            finish_release();
    }
    return event;
}

bool Engine::is_within_limits(PrefabId prefab, const Order& order) {
    const bool too_many_alive =
        order.kind != Order::Kind::children && tally_.alive + tally_.waiting_children >= limits::count;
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
    if (population_[monster].state == MonsterRecord::State::body)
        end_body(monster, true);
    else
        leave(monster, Reason::recycled);
    population_.count_recycled(prefab);
    return true;
}

void Engine::finish_release() {
    const Index order = release_.order;
    const std::int64_t refusals = release_.refusals;
    end_release();
    const Index index = queue_[order].origin.run;
    Run& run = runs_[index];
    const bool is_reservation = queue_[order].kind == Order::Kind::reservation;
    if (!is_reservation || run.used >= run.amount)
        runs_.touch(index);
    if (is_reservation) {
        if (refusals > 0)
            queue_.enter(order, clock_.now + retry_delay);
        else
            queue_.remove(order);
    } else if (refusals > 0) {
        run.batch_picks = refusals;
        run.picks.resize(std::min(run.picks.size(), static_cast<std::size_t>(refusals)));
        run.due = clock_.now + retry_delay;
        queue_.claim_again(order, &run);
    } else {
        queue_.remove(order);
        ++run.batches_out;
        run.last_release = clock_.now;
        run.waiting_since_wave = clock_.wave_number;
        values_.time_next_batch(run);
    }
}

void Engine::end_release() {
    release_.order = none;
    for (; !promised_.empty(); promised_.pop_back())
        TableAccess::promise(table_, promised_.back(), -std::exchange(promised_objects_[promised_.back().index()], 0));
}

} // namespace spawnwell::detail
