#include "tools/analysis/bounds.hpp"

#include "tools/analysis/demand.hpp"
#include "tools/analysis/overlap.hpp"
#include "tools/internals/ranges.hpp"

// The turns are gone through in order. What a turn can hold comes on top of the survivors of those before it.

namespace spawnwell::analysis {

namespace {

// A wave's later turns are looked at all in one, with the widest numbers that any of them has.
constexpr std::int64_t most_single_turns = 10'000;
constexpr std::int64_t most_effort = 20'000'000;
constexpr std::int64_t effort_of_a_spawner = 40;

using Weights = std::map<Column, std::vector<Overlap::Weight>>;

Span after(Span start, Span length) {
    return {std::min(start.low + length.low, endless_time), std::min(start.high + length.high, endless_time)};
}

// What becomes of the monsters that live when a turn ends.
struct Aftermath {
    explicit Aftermath(const Wave& wave)
        : can_end_early(wave.duration || wave.timeout || wave.end_when == EndWhen::spawned),
          ends_earlier_ones(!can_end_early && wave.end_when == EndWhen::all_dead), clears(wave.clear) {}

    [[nodiscard]] bool leaves_survivors(const Spawner& spawner) const {
        return !clears && (can_end_early || !spawner.is_awaited());
    }

    // Its survivors count against its target in later turns. It must wait for none, as Overlap would count on that.
    [[nodiscard]] bool only_tops_up(const Spawner& spawner) const {
        return spawner.count_all && !clears && !ends_earlier_ones && spawner.after_dead.empty() &&
               spawner.after_spawned.empty();
    }

    bool can_end_early;
    bool ends_earlier_ones;
    bool clears;
};

class Prover {
public:
    explicit Prover(const Chapter& chapter) : chapter_(chapter), prefab_index_(chapter), ranges_(chapter) {}

    std::vector<std::optional<std::int64_t>> prove() {
        std::vector<std::optional<std::int64_t>> found(chapter_.prefabs.size());
        if (!demand_.is_known())
            return found;
        for (const WaveRanges& wave : ranges_.waves)
            add_wave(wave);
        add_own_spawners();
        for (std::size_t i = 0; i < found.size(); ++i) {
            std::int64_t bound = plus(most_[{i, Share::all}], most_[{i, Share::ever}]);
            if (chapter_.max_alive && most_[{i, Share::ever}] == 0) {
                const std::int64_t capped = std::min(most_[{i, Share::capped}], chapter_.max_alive->value);
                bound = std::min(bound, plus(capped, most_[{i, Share::uncapped}]));
            }
            if (bound < unbounded)
                found[i] = bound;
        }
        return found;
    }

private:
    Span time_of(const Value& value, Span turns, Span clock) const {
        const Bounds seconds = bounds(value, {turns, clock, &ranges_.variables});
        return {std::min(from_seconds(seconds.low).count(), endless_time),
                std::min(from_seconds(seconds.high).count(), endless_time)};
    }

    void add_wave(const WaveRanges& ranges) {
        const Wave& wave = *ranges.wave;
        Overlap overlap(wave.spawners);
        topped_up_.assign(wave.spawners.size(), {});
        for (Span turns{0, -1}; turns.high + 1 < ranges.turns && clock_.low < ranges_.end;) {
            turns.low = turns.high + 1;
            turns.high = turns.low < most_single_turns && effort_ > 0 ? turns.low : ranges.turns - 1;
            if (wave.after_signal || turns.low != turns.high)
                clock_.high = endless_time;
            const Span start = after(clock_, time_of(wave.delay, turns, clock_));
            const Span length = wave.duration
                                    ? time_of(*wave.duration, turns, start)
                                    : Span{0, wave.timeout ? time_of(*wave.timeout, turns, start).high : endless_time};
            add_turns(ranges, overlap, turns, start, std::min(length.high, ranges_.end - start.low));
            clock_ = after(start, length);
        }
    }

    void add_turns(const WaveRanges& ranges, Overlap& overlap, Span turns, Span start, std::int64_t length) {
        const Aftermath aftermath(*ranges.wave);
        Weights held;
        Weights left;
        for (std::size_t i = 0; i < ranges.wave->spawners.size(); ++i) {
            const Spawner& spawner = ranges.wave->spawners[i];
            effort_ -= effort_of_a_spawner;
            const auto view = view_in(ranges, spawner, turns, start, length);
            if (!view.takes_part())
                continue;
            const std::int64_t own_turns = view.k.high - view.k.low + 1;
            for (auto [column, amount] : demand_.of(spawner, view, length)) {
                effort_ -= effort_of_a_spawner / 4;
                if (column.second == Share::ever) {
                    most_[column] = plus(most_[column], times(amount, own_turns));
                    continue;
                }
                if (aftermath.only_tops_up(spawner)) {
                    std::int64_t& before = topped_up_[i][column];
                    amount = std::max(amount, before) - before;
                    before += amount;
                } else if (aftermath.leaves_survivors(spawner) && turns.low != turns.high) {
                    const std::int64_t piled = aftermath.ends_earlier_ones ? 1 : own_turns;
                    survivors_[column] = plus(survivors_[column], times(amount, piled));
                    amount = aftermath.ends_earlier_ones ? amount : 0;
                }
                held[column].push_back({i, amount});
                if (aftermath.leaves_survivors(spawner))
                    left[column].push_back({i, amount});
            }
        }
        for (const auto& [column, weights] : held)
            most_[column] = std::max(most_[column], plus(survivors_[column], overlap.most(weights, effort_)));
        if (aftermath.ends_earlier_ones)
            survivors_.clear();
        for (const auto& [column, weights] : left)
            survivors_[column] = plus(survivors_[column], overlap.most(weights, effort_));
    }

    SpawnerRanges view_in(const WaveRanges& wave, const Spawner& spawner, Span turns, Span start, std::int64_t length) {
        SpawnerRanges view(ranges_, &wave, spawner);
        const auto turns_taken_before = [&spawner](std::int64_t turn) {
            const std::int64_t since = turn - (spawner.first_turn.value - 1);
            return since > 0 ? (since - 1) / spawner.every_turns.value + 1 : 0;
        };
        view.k = {turns_taken_before(turns.low), std::min(view.k.high, turns_taken_before(turns.high + 1) - 1)};
        view.start = {start.low, std::max(start.low, std::min(start.high, ranges_.end - 1))};
        view.later = {start.low, std::max(start.low, std::min(start.high + length, ranges_.end) - 1)};
        return view;
    }

    // They can overlap with any turn.
    void add_own_spawners() {
        const auto is_awaited = [](const Spawner& spawner) { return spawner.is_awaited(); };
        const bool ends_with_waves = !chapter_.duration && !chapter_.waves.empty() &&
                                     std::none_of(chapter_.spawners.begin(), chapter_.spawners.end(), is_awaited);
        const std::int64_t end = ends_with_waves ? clock_.high : ranges_.end;
        Weights held;
        for (std::size_t i = 0; i < chapter_.spawners.size(); ++i) {
            SpawnerRanges view(ranges_, nullptr, chapter_.spawners[i]);
            view.later.high = std::max<std::int64_t>(end - 1, 0);
            for (const auto& [column, amount] : demand_.of(chapter_.spawners[i], view, end)) {
                if (column.second == Share::ever)
                    most_[column] = plus(most_[column], amount);
                else
                    held[column].push_back({i, amount});
            }
        }
        Overlap overlap(chapter_.spawners);
        effort_ = most_effort;
        for (const auto& [column, weights] : held)
            most_[column] = plus(most_[column], overlap.most(weights, effort_));
    }

    const Chapter& chapter_;
    PrefabIndex prefab_index_;
    ChapterRanges ranges_;
    Demand demand_{prefab_index_};
    // When the last turn so far can end.
    Span clock_;
    Amounts survivors_;
    Amounts most_;
    // By a spawner's place in its wave: what has been counted for it in earlier turns.
    std::vector<Amounts> topped_up_;
    std::int64_t effort_ = most_effort;
};

} // namespace

std::vector<std::optional<std::int64_t>> pool_bounds(const Chapter& chapter) {
    return Prover(chapter).prove();
}

} // namespace spawnwell::analysis
