#include "spawnwell/chapter/detail/check/check_spawner.hpp"

namespace spawnwell::detail {

namespace {

class SpawnerCheck {
public:
    SpawnerCheck(Checking& checking, ChapterRanges& ranges, const WaveRanges* wave, const Spawner& spawner,
                 bool is_waited_for)
        : checking_(checking), chapter_(checking.chapter), wave_(wave), spawner_(spawner),
          is_waited_for_(is_waited_for), least_cost_(checking.prefab_index.least_cost(spawner)),
          whole_(ranges, wave, spawner), view_(whole_) {}

    void run() {
        if (!whole_.takes_part())
            return;
        const std::size_t errors = checking_.report.error_count();
        check_limits();
        if (errors != checking_.report.error_count())
            return;
        check_weights();
        if (spawner_.keep) {
            check_keep();
        } else {
            check_flood();
            check_caps();
        }
        check_pools();
    }

private:
    [[nodiscard]] Span picks() const {
        const Span amount = view_.amount();
        return spawner_.budget ? Span{0, picks_for(amount.high, least_cost_)} : amount;
    }

    // The most picks that it needs room for at once.
    [[nodiscard]] std::int64_t largest_batch() const {
        return std::min(spawner_.keep ? 1 : view_.batch().high, picks().high);
    }

    [[nodiscard]] std::vector<const Value*> batch_values() const {
        auto values = view_.values_behind(spawner_.count ? spawner_.count : spawner_.budget, &Scale::count);
        values.push_back(&spawner_.batch);
        return values;
    }

    // Searches all turns and settings. `values` gives those that `may_hold` reads.
    template <class Condition, class Values>
    bool can(Condition may_hold, Span SpawnerRanges::*clock, Values values) {
        view_ = whole_;
        return may_hold() && view_.find(may_hold, view_.*clock, values(), checking_.effort);
    }

    [[nodiscard]] std::string in_turn() const {
        return wave_ != nullptr && view_.turn().low > 0 ? join(" in turn ", view_.turn().low + 1) : "";
    }

    [[nodiscard]] Place place_of(const Value& value) const { return value.place ? value.place : spawner_.place; }

    void check_limits() {
        view_.drop_endless();
        const auto limit = [&](std::int64_t most, std::int64_t allowed, const Value& value, std::string_view label) {
            if (most > allowed) {
                checking_.report.add(
                    Code::over_limit, place_of(value),
                    join(label, " of ", label_of(spawner_), " can reach ", most, ", and the limit is ", allowed));
            }
        };
        if (!spawner_.is_endless())
            limit(picks().high, limits::count, spawner_.count ? *spawner_.count : *spawner_.budget, "the count");
        if (spawner_.keep)
            limit(view_.keep().high, limits::count, *spawner_.keep, "the keep");
        else if (view_.batch().high > limits::count)
            limit(view_.batch().high, limits::count, spawner_.batch, "the batch");
        else if (!spawner_.squad.empty())
            limit(largest_batch() * std::ssize(spawner_.squad), limits::count, spawner_.batch,
                  "the monsters in a batch");
        for (const Value* time :
             {&spawner_.delay, &spawner_.every, &spawner_.respawn, spawner_.over ? &*spawner_.over : nullptr}) {
            if (time != nullptr && time->formula)
                limit(to_whole(view_.of(*time).high), limits::seconds, *time, "a time");
        }
        if (spawner_.first_respawn)
            warn_of_long_time(checking_, view_.of(*spawner_.first_respawn).high, place_of(*spawner_.first_respawn),
                              "firstRespawn");
    }

    void check_weights() {
        const auto& choices = spawner_.prefabs;
        const auto all_zero = [&] {
            return std::all_of(choices.begin(), choices.end(), [&](auto& c) { return view_.of(c.value).low <= 0; });
        };
        const auto weights = [&] {
            std::vector<const Value*> values;
            values.reserve(choices.size());
            for (const NamedValue& choice : choices)
                values.push_back(&choice.value);
            return values;
        };
        if (!choices.empty() && can(all_zero, &SpawnerRanges::later, weights)) {
            checking_.report.add(Code::bad_value, place_of(choices.front().value),
                                 join("some weight must be above 0, but all can be 0", in_turn()));
        }
    }

    void check_flood() {
        view_ = whole_;
        if (spawner_.is_endless() && from_seconds(view_.of(spawner_.every).low).count() == 0) {
            checking_.report.add(
                Code::endless_flood, place_of(spawner_.every),
                join(label_of(spawner_), " is endless and can release its batches with no time between"),
                R"(Give it an "every" above 0, or a "count", or use "keep".)");
        }
    }

    void check_keep() {
        const bool is_timed =
            chapter_.duration || (wave_ != nullptr && (wave_->wave->duration || wave_->wave->timeout));
        if (spawner_.is_endless() || is_timed || !is_waited_for_)
            return;
        // What counts is where the keep ends up: late on the clock and, for the chapter's own, in the last wave.
        const SpawnerRanges all = whole_;
        whole_.later = {endless_time, endless_time};
        const bool turns_go_on = wave_ == nullptr && whole_.k.high >= endless_turns - 1;
        if (wave_ == nullptr)
            whole_.k.low = turns_go_on ? whole_.k.high / 2 : whole_.k.high;
        const auto stays_zero = [&] {
            return picks().high > 0 && (turns_go_on ? view_.keep().high : view_.keep().low) == 0;
        };
        // The count was read at the start, under whatever setting held then.
        const auto can_drop_to_zero = [&] {
            return view_.with_all_settings().amount().high > 0 &&
                   (turns_go_on ? view_.keep().high : view_.keep().low) == 0;
        };
        const auto values = [&] {
            auto found = view_.values_behind(spawner_.keep, &Scale::keep);
            for (const Value* value : batch_values())
                found.push_back(value);
            return found;
        };
        if (can(stays_zero, &SpawnerRanges::start, values)) {
            checking_.report.add(Code::never_fits, place_of(*spawner_.keep),
                                 join("the keep of ", label_of(spawner_), " can stay 0", in_turn(),
                                      ", so it would never use up its count"),
                                 R"(Make "keep" at least 1, leave out "count", or give its wave a "timeout".)");
        } else if (use_variables(whole_.values_behind(spawner_.keep, &Scale::keep)) &&
                   can(can_drop_to_zero, &SpawnerRanges::start, values)) {
            checking_.report.add(Code::may_stall, place_of(*spawner_.keep),
                                 join("if the game changes a variable while ", label_of(spawner_), " runs", in_turn(),
                                      ", its keep can become 0 with picks left, and the wait for it would not end"),
                                 R"(Make "keep" at least 1 at every setting, or give its wave a "timeout".)");
        }
        whole_ = all;
    }

    void check_caps() {
        const std::int64_t each = std::max<std::int64_t>(std::ssize(spawner_.squad), 1);
        const auto check_cap = [&](const std::optional<Whole>& cap, std::string_view whose) {
            if (!cap || cap->value < 1)
                return;
            const auto too_large = [&] { return largest_batch() > cap->value / each; };
            if (can(too_large, &SpawnerRanges::start, [&] { return batch_values(); })) {
                checking_.report.add(Code::never_fits, place_of(spawner_.batch),
                                     join(label_of(spawner_), " can draw a batch of ", monsters(each), " monsters",
                                          in_turn(), ", which never fits under ", whose, " \"maxAlive\" of ",
                                          cap->value),
                                     "Raise \"maxAlive\", or release fewer at once.");
            }
        };
        check_cap(spawner_.max_alive, "its");
        if (!spawner_.ignore_cap)
            check_cap(chapter_.max_alive, "the chapter's");
    }

    [[nodiscard]] std::int64_t monsters(std::int64_t each) const {
        return std::min(largest_batch(), limits::count) * each;
    }

    void check_pools() {
        const auto members = checking_.prefab_index.members(spawner_);
        const bool all_known = !spawner_.squad.empty() || members.size() == spawner_.prefabs.size();
        for (std::size_t i = 0; i < members.size() && all_known; ++i) {
            const auto [prefab, each] = members[i];
            const Value* weight = spawner_.squad.empty() ? &spawner_.prefabs[i].value : nullptr;
            if (checking_.prefab_index.options[prefab].poolable && !check_fit(prefab, each, weight) &&
                spawner_.prefabs.size() <= 1)
                check_size(prefab, each);
        }
    }

    // True if it reported.
    bool check_fit(std::size_t prefab, std::int64_t each, const Value* weight) {
        const PoolOptions& pool = checking_.prefab_index.options[prefab];
        const auto limit = static_cast<std::int64_t>(pool.limit());
        const bool waits = spawner_.keep || pool.when_empty == WhenEmpty::grow || pool.when_empty == WhenEmpty::wait;
        if (pool.limit() == PoolOptions::unlimited || (!waits && (limit > 0 || pool.when_empty == WhenEmpty::skip)))
            return false;
        // A budget buys fewer of a dear prefab.
        const auto most_picks = [&] {
            const double cost = chapter_.prefabs[prefab].cost.value;
            return spawner_.budget ? std::min(largest_batch(), picks_for(view_.amount().high, cost)) : largest_batch();
        };
        const auto too_large = [&] {
            return most_picks() > limit / each && (weight == nullptr || view_.of(*weight).high > 0);
        };
        const auto values = [&] {
            auto found = batch_values();
            if (weight != nullptr)
                found.push_back(weight);
            return found;
        };
        if (!can(too_large, &SpawnerRanges::start, values))
            return false;
        const std::string name = in_quotes(chapter_.prefabs[prefab].name);
        checking_.report.add(Code::never_fits, place_of(spawner_.batch),
                             join(label_of(spawner_), " can need ", std::min(most_picks(), limits::count) * each,
                                  " of ", name, " at once", in_turn(), ", but that pool never holds more than ", limit),
                             join("Raise ", pool.when_empty == WhenEmpty::grow ? "\"max\"" : "\"size\"", " for ", name,
                                  " in \"pools\"."));
        return true;
    }

    void check_size(std::size_t prefab, std::int64_t each) {
        const auto size = static_cast<std::int64_t>(checking_.prefab_index.options[prefab].size);
        std::int64_t needed = 0;
        for (const std::int64_t k : {whole_.k.low, whole_.k.high}) {
            view_ = whole_;
            view_.k = {k, k};
            if (k > limits::count)
                continue;
            needed = std::max(needed, std::min(picks().low, spawner_.keep ? keep_reached() : view_.batch().low));
        }
        needed = std::min(needed, limits::count) * each;
        if (chapter_.max_alive && !spawner_.ignore_cap)
            needed = std::min(needed, chapter_.max_alive->value);
        if (needed <= size || spawner_.count_all)
            return;
        const std::string name = in_quotes(chapter_.prefabs[prefab].name);
        checking_.report.add(
            Code::pool_too_small, place_of(spawner_.keep ? *spawner_.keep : spawner_.batch),
            join(label_of(spawner_), " alone needs ", needed, " of ", name, ", but only ", size, " are made ahead"),
            join("Give ", name, " a size of ", needed, " or more in \"pools\"."));
    }

    // A keep that it is sure to have at some time: at the start, or at the end of a chapter that it lasts through.
    std::int64_t keep_reached() {
        std::int64_t keep = view_.keep().low;
        if (wave_ == nullptr && spawner_.is_endless() && chapter_.duration) {
            view_.later.low = view_.later.high = std::max<std::int64_t>(view_.later.high - 1, 0);
            keep = std::max(keep, view_.keep().low);
        }
        return keep;
    }

    Checking& checking_;
    const Chapter& chapter_;
    const WaveRanges* wave_;
    const Spawner& spawner_;
    bool is_waited_for_;
    double least_cost_;
    SpawnerRanges whole_;
    // The part of `whole_` that a check is looking at.
    SpawnerRanges view_;
};

} // namespace

bool is_sound(const Checking& checking, const WaveRanges* wave, const Spawner& spawner) {
    if (checking.unsound.empty())
        return true;
    const auto scales = scales_of(checking.chapter, wave != nullptr ? wave->wave : nullptr, spawner);
    return !checking.unsound.contains(&spawner) && std::none_of(scales.begin(), scales.end(), [&](const Scale* scale) {
        return checking.unsound.contains(scale);
    });
}

void check_spawner(Checking& checking, ChapterRanges& ranges, const WaveRanges* wave, const Spawner& spawner,
                   bool is_waited_for) {
    SpawnerCheck(checking, ranges, wave, spawner, is_waited_for).run();
}

} // namespace spawnwell::detail
