#pragma once

#include "spawnwell/spawn/detail/run/chapter_status.hpp"
#include "spawnwell/spawn/detail/run/game_inputs.hpp"
#include "spawnwell/spawn/detail/run/turn_starts.hpp"

namespace spawnwell::detail {

// Reads the plan's values for a run or a turn, each with the k, the clock and the random stream that the format gives
// it. It owns the seed and the turns' starts. A checked result that passes a limit stops the chapter.
class ValueReader {
public:
    // Branches of a run's or a turn's fixed stream.
    enum Salt : std::uint64_t {
        count_salt = 1,
        batch_salt,
        keep_salt,
        delay_salt,
        over_salt,
        length_salt,
        stream_salt,
        bag_salt
    };

    ValueReader(const Plan& plan, const Clock& clock, const GameInputs& inputs, ChapterStatus& status,
                std::uint64_t seed)
        : plan_(plan), clock_(clock), inputs_(inputs), status_(status), seed_(seed) {}

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    void set_seed(std::uint64_t seed) { seed_ = seed; }
    TurnStarts& turn_starts() { return turn_starts_; }
    [[nodiscard]] Random stream_of(const Run& run) const {
        return Random(seed_).branch(run.plan->identity).branch(run.turn_number);
    }

    [[nodiscard]] Random stream_of_request(std::uint64_t number) const {
        return Random(seed_).branch(stream_salt).branch(number);
    }

    // Where a prefab's values and the chapter's own are read.
    [[nodiscard]] Moment latest(Time at) const {
        return {std::max<std::int64_t>(clock_.wave_number, 1) - 1, at, inputs_.variables()};
    }
    // Where the chapter's, the wave's and the spawner's values are read.
    [[nodiscard]] std::array<Moment, 3> moments(const Origin& origin, Time at) const;
    [[nodiscard]] Moment moment_of(const Run& run, Time at) const;

    // Fills the run's bag. It must come before `read_amount`.
    void read_bag(Run& run);
    // All three are checked. An amount is picks, or a budget in millionths.
    std::int64_t read_amount(const Run& run);
    std::int64_t read_batch_size(const Run& run);
    std::int64_t read_keep(const Run& run);
    // As it is now, and unchecked. A random keep comes out the same each time, since it is drawn from the fixed stream.
    [[nodiscard]] std::int64_t keep_of(const Run& run) const;
    [[nodiscard]] Time next_keep_change(const Run& run) const;

    Time read_time(const Run& run, const Value& value, Time at, Random& random);
    // Sets the run's `started` from when its conditions were met.
    void time_start(Run& run);
    // Sets the run's `due` from its last batch.
    SPAWNWELL_DETAIL_APART void time_next_batch(Run& run);
    // One of a wave's own times. It is unchecked.
    [[nodiscard]] double turn_seconds(const Value& value, Index list, std::uint32_t turn, Time at, Salt salt) const;

private:
    // For what is read once, when the run opens.
    [[nodiscard]] Moment opening_of(const Run& run) const;
    [[nodiscard]] std::array<Moment, 3> scale_moments(const Run& own, Time at, Salt salt) const;
    [[nodiscard]] double scale_of(const Run& own, std::optional<Value> Scale::*factor,
                                  const std::array<Moment, 3>& where, Salt salt) const;
    [[nodiscard]] std::int64_t read_scaled(const Run& own, const Value& value, std::optional<Value> Scale::*factor,
                                           Time at, Salt salt) const;
    void check_count(std::int64_t count, std::string_view what, const Run& run, const Value& value);

    const Plan& plan_;
    const Clock& clock_;
    const GameInputs& inputs_;
    ChapterStatus& status_;
    std::uint64_t seed_;
    // Empty unless the plan has the turn's clock.
    TurnStarts turn_starts_;
};

} // namespace spawnwell::detail
