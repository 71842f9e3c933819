#include "spawnwell/spawn/detail/image.hpp"

#include <cmath>

// The checksum catches damage. This is for bytes that were made to pass it: nothing in them may index out of range or
// overflow a sum.

namespace spawnwell::detail {

namespace {

constexpr Index most_blocks = 1U << 16U;

bool is_within(std::int64_t number, std::int64_t most) {
    return number >= 0 && number <= most;
}

bool is_time(Time time) {
    return is_within(time.count(), endless_time * 2);
}

bool is_timer(Time time) {
    return is_time(time) || time == Time::max();
}

class ImageCheck {
public:
    ImageCheck(Image& image, const Plan& plan) : image_(image), plan_(plan) {}

    bool run() {
        return has_sound_sizes() && has_sound_clock() && image_.table.is_sound(image_.seen) && has_sound_pools() &&
               has_sound_turns() && has_sound_entries() && has_sound_runs() && has_sound_monsters() &&
               all(image_.notices, [this](const Notice& notice) {
                   return std::visit([this](auto& what) { return this->is_sound(what); }, notice.what);
               });
    }

private:
    template <class List, class Test>
    static bool all(const List& list, Test test) {
        return std::all_of(list.begin(), list.end(), test);
    }

    [[nodiscard]] bool has_sound_sizes() const {
        if (image_.pools.size() != image_.table.pools.size() || image_.keep_overrides.size() != plan_.spawners.size() ||
            image_.points.size() != plan_.points.size() || image_.signals.size() != plan_.signals_by_name.size() ||
            image_.variables.size() != plan_.variables.size())
            return false;
        auto setting = image_.variables.begin();
        return all(plan_.variables,
                   [&](auto& entry) {
                       return is_within((setting++)->steps, entry.second->max.value - entry.second->min.value);
                   }) &&
               all(image_.keep_overrides,
                   [](std::int64_t keep) { return keep == -1 || is_within(keep, limits::count); }) &&
               all(image_.points, [](const PointState& point) {
                   return std::isfinite(point.position.x + point.position.y + point.position.z);
               });
    }

    [[nodiscard]] bool has_sound_clock() const {
        const Clock& clock = image_.clock;
        const Upcoming& next = image_.upcoming;
        const bool has_next = next.list < plan_.lists.size();
        return image_.outcome < Outcome::invalid && is_within(clock.target_.count(), endless_time) &&
               is_within(clock.now_.count(), clock.target_.count()) && is_within(clock.carried_picoseconds_, 999'999) &&
               is_within(clock.in_this_instant_, endless_time) && is_within(image_.spawned, endless_time) &&
               next.list > 0 && next.list <= plan_.lists.size() && is_time(next.since.value_or(Time{})) &&
               is_timer(next.start) && (next.start == Time::max() || (has_next && next.since && image_.leader == none));
    }

    [[nodiscard]] bool has_sound_pools() const {
        // A pool takes the room for its whole size at once.
        const std::size_t most_size = std::max<std::size_t>(limits::count, image_.table.slots.size());
        return all(image_.table.pools,
                   [most_size](const TableImage::Pool& pool) {
                       return pool.options.size <= most_size && pool.options.when_empty <= WhenEmpty::recycle &&
                              pool.options.warm_up <= WarmUp::later;
                   }) &&
               all(image_.pools, [](const Image::Pool& pool) {
                   return is_within(pool.tally.spawned, endless_time) && is_within(pool.tally.skipped, endless_time) &&
                          is_within(pool.tally.recycled, endless_time);
               });
    }

    // Also fills `run_places`: for each run of the engine's, its spawner, or `none`.
    bool has_sound_turns() {
        std::vector<Index>& spawners = image_.run_places;
        spawners.clear();
        image_.seen.assign(most_blocks, false);
        std::size_t runs = 0;
        for (const Image::OpenTurn& turn : image_.turns) {
            const bool is_first = &turn == image_.turns.data();
            if (turn.block >= most_blocks || image_.seen[turn.block] || turn.list >= plan_.lists.size() ||
                is_first != (turn.block == 0) || is_first != (turn.list == 0) || is_first != (turn.wave == 0) ||
                !is_time(turn.started) || !is_timer(turn.deadline) ||
                std::int64_t{turn.block} * plan_.widest_wave > limits::count)
                return false;
            image_.seen[turn.block] = true;
            const ListPlan& list = plan_.lists[turn.list];
            const Index first = plan_.first_run_of(turn.block);
            spawners.resize(std::max<std::size_t>(spawners.size(), first + list.size), none);
            for (Index i = 0; i < list.size; ++i)
                spawners[first + i] = list.first + i;
            runs += list.size;
        }
        const bool leads =
            image_.leader == none || (image_.leader > 0 && image_.leader < most_blocks && image_.seen[image_.leader]);
        return leads && runs == image_.runs.size() && image_.turns.empty() == (image_.outcome == Outcome::finished) &&
               all(image_.touched, [this](Index run) { return spawner_of(run) != none; });
    }

    [[nodiscard]] Index spawner_of(Index run) const {
        return run < image_.run_places.size() ? image_.run_places[run] : none;
    }

    [[nodiscard]] PrefabId prefab_of(PrefabId pool) const {
        return pool.index() < image_.table.pools.size() ? image_.table.pools[pool.index()].prefab : PrefabId{};
    }

    [[nodiscard]] bool is_sound(const Origin& origin) const {
        return (origin.spawner == none || origin.spawner < plan_.spawners.size()) &&
               (origin.point == none || origin.point < plan_.points.size()) &&
               (origin.run == none || (origin.spawner != none && spawner_of(origin.run) == origin.spawner));
    }

    // Also marks in `seen` the runs that have a batch.
    bool has_sound_entries() {
        image_.seen.assign(image_.run_places.size(), false);
        return all(image_.entries, [this](const Image::Entry& entry) {
            const Order& order = entry.order;
            if (!is_sound(order.origin) || !is_time(Time(entry.rank.due)))
                return false;
            if (order.kind == Order::Kind::children)
                return entry.is_queued && plan_.has(prefab_of(order.prefab)) && order.count > 0 &&
                       order.count <= limits::count;
            if (order.origin.run == none)
                return false;
            if (plan_.spawners[order.origin.spawner].source->keep)
                return order.kind == Order::Kind::reservation && plan_.has(prefab_of(order.prefab)) &&
                       (entry.is_queued || image_.outcome != Outcome::running);
            const bool is_only = !image_.seen[order.origin.run];
            image_.seen[order.origin.run] = true;
            return order.kind == Order::Kind::batch && is_only;
        });
    }

    [[nodiscard]] bool is_sound(const Image::RunState& run, const SpawnerPlan& spawner, bool has_batch) const {
        const Progress& p = run.progress;
        const std::int64_t most = image_.outcome == Outcome::running ? limits::count : endless_time;
        const std::int64_t unit = spawner.source->budget ? spawner.least_cost : 1;
        return p.phase > Run::Phase::unused && p.phase <= Run::Phase::spawned && is_within(p.keep, most) &&
               is_within(p.amount, endless_time) && (spawner.source->is_endless() || p.amount / unit <= most) &&
               is_within(p.used, endless_time) && is_within(p.released, endless_time) &&
               is_within(p.batches_out, endless_time) && p.batch_size > 0 && p.batch_size <= most &&
               is_within(p.batch_picks, most) && (!has_batch || p.batch_picks > 0) && is_time(p.opened) &&
               is_time(p.met) && is_time(p.started) && is_time(p.last_release) && is_time(p.due) &&
               is_timer(run.timer) && p.dealt <= spawner.points.size();
    }

    [[nodiscard]] bool has_sound_runs() const {
        auto run = image_.runs.begin();
        std::size_t cards = 0;
        std::size_t picks = 0;
        for (const Image::OpenTurn& turn : image_.turns) {
            for (Index i = 0; i < plan_.lists[turn.list].size; ++i, ++run) {
                const SpawnerPlan& spawner = plan_.spawners[plan_.lists[turn.list].first + i];
                const bool has_batch = image_.seen[plan_.first_run_of(turn.block) + i];
                if (!is_sound(*run, spawner, has_batch))
                    return false;
                cards += spawner.points.size();
                picks += has_batch && spawner.draws_picks ? static_cast<std::size_t>(run->progress.batch_picks) : 0;
            }
        }
        return cards == image_.decks.size() && picks == image_.picks.size() &&
               all(image_.decks, [this](Index point) { return point < plan_.points.size(); }) &&
               all(image_.picks, [this](PrefabId pool) { return plan_.has(prefab_of(pool)); });
    }

    bool has_sound_monsters() {
        image_.seen.assign(image_.table.slots.size(), false);
        const auto claims = [this](Index slot) {
            if (slot >= image_.seen.size() || image_.seen[slot] || !is_in_use(image_.table.slots[slot].generation))
                return false;
            image_.seen[slot] = true;
            return true;
        };
        return all(image_.monsters,
                   [&](const Image::Monster& monster) { return claims(monster.slot) && is_sound(monster.origin); }) &&
               all(image_.bodies,
                   [&](const Image::Body& body) { return claims(body.slot) && is_time(Time(body.timer.due)); });
    }

    [[nodiscard]] bool is_sound(const Leave& leave) const {
        return leave.prefab.index() < image_.pools.size() && leave.reason <= Reason::cleared &&
               (!leave.spawner || leave.spawner.index() < plan_.spawners.size());
    }
    [[nodiscard]] bool is_sound(const BodyEnd& body) const { return body.prefab.index() < image_.pools.size(); }
    [[nodiscard]] bool is_sound(const TurnStart& start) const { return start.index < plan_.chapter.waves.size(); }
    [[nodiscard]] bool is_sound(const SpawnerDead& dead) const { return dead.spawner.index() < plan_.spawners.size(); }
    static bool is_sound(const TurnEnd& /*end*/) { return true; }
    static bool is_sound(const ChapterEnd& end) { return end.outcome < Outcome::invalid; }

    Image& image_;
    const Plan& plan_;
};

} // namespace

bool is_sound(Image& image, const Plan& plan) {
    return ImageCheck(image, plan).run();
}

} // namespace spawnwell::detail
