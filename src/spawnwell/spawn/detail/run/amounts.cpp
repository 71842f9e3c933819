#include "spawnwell/chapter/detail/spawner_names.hpp"
#include "spawnwell/detail/text.hpp"
#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

// Where the chapter's, the wave's and the spawner's values are read.
std::array<Moment, 3> Engine::moments(const Origin& origin, Time at) const {
    const Moment chapter = latest(at);
    if (origin.wave == 0 || origin.spawner == none)
        return {chapter, chapter, chapter};
    const std::int64_t k = spawner_k(*plan_.spawners[origin.spawner].source, origin.turn_number).value_or(0);
    return {chapter, Moment{origin.turn_number, at, inputs_.variables()}, Moment{k, at, inputs_.variables()}};
}

Moment Engine::moment_of(const Run& run, Time at) const {
    return moments({none, run.spawner, none, run.wave, run.turn_number}, at)[2];
}

std::int64_t Engine::read_scaled(Index run, const Value& value, std::optional<Value> Scale::*factor, Time at,
                                 Salt salt) const {
    const Run& own = runs_[run];
    auto where = moments(runs_.origin_of(run), at);
    // A count keeps the k of the moment when it was first read.
    if (salt == count_salt)
        where[0].k = std::max<std::int64_t>(own.wave, 1) - 1;
    if (salt == count_salt && own.is_chapters_own())
        where[2] = where[0];
    const auto scales = scales_of(plan_.chapter, plan_.lists[own.plan->list].wave, own.source());
    const Random fixed = own.fixed.branch(salt);
    double product = 1;
    for (std::size_t level = 0; level < scales.size(); ++level) {
        if (scales[level] != nullptr && scales[level]->*factor) {
            Random random = fixed.branch(level);
            product = multiply(product, evaluate(*(scales[level]->*factor), where[level], random));
        }
    }
    Random random = fixed;
    return scaled_whole(evaluate(value, where[2], random, Draw::whole), product);
}

void Engine::read_amounts(Index run) {
    Run& own = runs_[run];
    const SpawnerPlan& plan = *own.plan;
    const Spawner& source = *plan.source;
    own.takes_part = own.is_chapters_own() || spawner_k(source, own.turn_number);
    own.amount = own.keep = 0;
    if (!own.takes_part)
        return;
    own.amount = endless_time;
    if (!source.is_endless()) {
        const Value& value = source.count ? *source.count : *source.budget;
        own.amount = read_scaled(run, value, &Scale::count, own.opened, count_salt);
        if (source.budget)
            own.amount = std::min(own.amount, endless_turns) * 1'000'000;
        if (const std::int64_t picks = own.amount / (source.budget ? plan.least_cost : 1); picks > limits::count)
            status_.stop_at_limit(value.place, join("the count of ", label_of(source), " has grown to ", picks,
                                                    ", and the limit is ", limits::count));
    }
    if (source.keep)
        return read_keep(run);
    Moment moment = moment_of(own, own.opened);
    moment.k = own.is_chapters_own() ? 0 : moment.k;
    Random random = own.fixed.branch(batch_salt);
    own.batch_size = to_whole(evaluate(source.batch, moment, random, Draw::whole));
    if (own.batch_size > limits::count)
        status_.stop_at_limit(source.batch.place, join("the batch of ", label_of(source), " has grown to ",
                                                       own.batch_size, ", and the limit is ", limits::count));
}

// A random keep comes out the same each time, since it is drawn from the run's fixed stream.
void Engine::read_keep(Index run) {
    Run& own = runs_[run];
    const Spawner& source = own.source();
    const std::optional<std::int64_t> set = inputs_.keep(own.spawner);
    own.keep = set ? *set : read_scaled(run, *source.keep, &Scale::keep, clock_.now, keep_salt);
    if (own.keep > limits::count)
        status_.stop_at_limit(source.keep->place, join("the keep of ", label_of(source), " has grown to ", own.keep,
                                                       ", and the limit is ", limits::count));
    if (own.phase != Run::Phase::running)
        return;
    runs_.set_timer(run, !set && own.plan->keep_varies ? next_keep_change(run) : Time::max());
}

Time Engine::next_keep_change(Index run) const {
    const Spawner& source = runs_[run].source();
    const auto where = moments(runs_.origin_of(run), clock_.now);
    const auto scales = scales_of(plan_.chapter, plan_.lists[runs_[run].plan->list].wave, source);
    Time change = next_change(*source.keep, where[2]);
    for (std::size_t level = 0; level < scales.size(); ++level) {
        if (scales[level] != nullptr && scales[level]->keep)
            change = std::min(change, next_change(*scales[level]->keep, where[level]));
    }
    // A value can take millions of tiny steps between two whole numbers, so leap over those that change nothing.
    const auto is_steady_until = [&](Time last) {
        const auto window = [&](const Moment& at) {
            return Window{{at.k, at.k}, {clock_.now.count(), last.count()}, inputs_.variables()};
        };
        const Span keep =
            scaled_span(*source.keep, scales, &Scale::keep, {window(where[0]), window(where[1]), window(where[2])});
        return keep.low == keep.high;
    };
    while (change < Time(endless_time) && is_steady_until(change + (change - clock_.now)))
        change += change - clock_.now;
    return change < Time(endless_time) ? change : Time::max();
}

Time Engine::read_time(const Run& run, const Value& value, Time at, Random& random) {
    if (!value.formula)
        return status_.checked_time(value.number, value);
    Moment moment = moment_of(run, at);
    if (run.is_chapters_own())
        moment.k = std::max<std::int64_t>(run.waiting_since_wave, 1) - 1;
    return status_.checked_time(evaluate(value, moment, random), value);
}

// Null if it can afford none of weight above 0.
PrefabId Engine::draw_by_weight(Run& run, std::int64_t budget) {
    const SpawnerPlan& plan = *run.plan;
    const Moment moment = moment_of(run, clock_.now);
    weights_.clear();
    double total = 0;
    for (std::size_t i = 0; i < plan.weights.size(); ++i) {
        const bool can_afford = !plan.source->budget || plan_.prefabs[plan.prefabs[i].index()].cost <= budget;
        // Capped, so that the sum stays finite.
        total += can_afford ? std::min(evaluate(*plan.weights[i], moment, run.choices), 1e300) : 0;
        weights_.push_back(total);
    }
    if (total <= 0)
        return plan.source->budget ? PrefabId{} : plan.prefabs.front();
    const auto last = std::lower_bound(weights_.begin(), weights_.end(), total);
    const auto chosen = std::upper_bound(weights_.begin(), last, run.choices.unit() * total);
    return plan.prefabs[static_cast<std::size_t>(chosen - weights_.begin())];
}

bool Engine::can_afford_any(const Run& run) const {
    const SpawnerPlan& plan = *run.plan;
    const Moment moment = moment_of(run, std::max(clock_.now, run.due));
    const Window then{{moment.k, moment.k}, {moment.now.count(), moment.now.count()}, inputs_.variables()};
    for (std::size_t i = 0; i < plan.weights.size(); ++i) {
        if (plan_.prefabs[plan.prefabs[i].index()].cost <= run.amount - run.used &&
            bounds(*plan.weights[i], then).high > 0)
            return true;
    }
    return false;
}

void Engine::read_stats(PrefabId prefab, const Origin& origin, bool is_child, Random& random) {
    outbox_.stats().clear();
    for (const StatPlan& stat : plan_.prefabs[prefab.index()].stats)
        outbox_.stats().push_back({stat.id, evaluate(*stat.value, latest(clock_.now), random)});
    if (origin.spawner == none || plan_.spawners[origin.spawner].adjusts_stats)
        adjust_stats(origin, is_child, random);
}

void Engine::adjust_stats(const Origin& origin, bool is_child, Random& random) {
    for (Index place = 0; place < outbox_.stats().size(); ++place)
        stat_places_[outbox_.stats()[place].id.index()] = place;
    const auto find = [this](StatId id) {
        const Index place = stat_places_[id.index()];
        return place < outbox_.stats().size() && outbox_.stats()[place].id == id ? &outbox_.stats()[place] : nullptr;
    };
    const auto scale = [&](const std::vector<StatPlan>& factors, const Moment& moment) {
        for (const StatPlan& factor : factors) {
            if (Stat* stat = find(factor.id))
                stat->value = multiply(stat->value, evaluate(*factor.value, moment, random));
        }
    };

    const SpawnerPlan* spawner = origin.spawner != none ? &plan_.spawners[origin.spawner] : nullptr;
    if (spawner != nullptr && !is_child) {
        for (const StatPlan& own : spawner->stats) {
            const double value = evaluate(*own.value, moments(origin, clock_.now)[2], random);
            if (find(own.id) == nullptr) {
                stat_places_[own.id.index()] = size_of(outbox_.stats());
                outbox_.stats().push_back({own.id});
            }
            find(own.id)->value = value;
        }
    }
    scale(plan_.lists[0].scaled_stats, latest(clock_.now));
    if (spawner != nullptr && spawner->list != 0)
        scale(plan_.lists[spawner->list].scaled_stats, {origin.turn_number, clock_.now, inputs_.variables()});
    if (spawner != nullptr && !spawner->scaled_stats.empty())
        scale(spawner->scaled_stats, moments(origin, clock_.now)[2]);
}

} // namespace spawnwell::detail
