#pragma once

#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"

namespace spawnwell::detail {

// Owns a Run for each spawner of each running turn, with its timer and what it waits for, and the lists of those that
// need looking at. A run's `phase` becomes or stops being `spawned`, and its `is_dead` changes, only through this
// class.
class SpawnerRuns {
public:
    // How many of some spawners have not released all their picks, and how many are not dead.
    struct Group {
        Index unspawned = 0;
        Index unfinished = 0;
    };

    struct Range {
        Index first = 0;
        Index end = 0;
    };

    SpawnerRuns(const Plan& plan, Clock& clock) : plan_(plan), clock_(clock) {}

    // Makes so many unused slots for the plan's turns. A batch that grows gets memory for `most_picks` drawn picks.
    void lay_out(std::size_t slots, std::int64_t most_picks);
    void add_slot(std::int64_t most_picks);
    // After `old` was replaced: lays the slots out anew, and moves each run that is in use. Their spawners must match.
    // Timers are dropped, and new spawners' runs are `unused`.
    std::vector<RunMove> carry(const Plan& old, const PlanMatching& matching, std::size_t slots,
                               std::int64_t most_picks);
    void clear();

    Run& operator[](Index run) { return runs_[run]; }
    const Run& operator[](Index run) const { return runs_[run]; }
    [[nodiscard]] Index size() const { return size_of(runs_); }
    [[nodiscard]] Index slot_count() const { return size_of(slots_); }
    [[nodiscard]] bool is_open(Index slot) const { return slots_[slot].list != none; }
    // Empty for an unused slot.
    [[nodiscard]] Range in_slot(Index slot) const {
        const Index first = plan_.first_run_of(slot);
        return {first, slots_[slot].list != none ? first + plan_.lists[slots_[slot].list].size : first};
    }
    // `none` unless the slot has a turn of the spawner's wave.
    [[nodiscard]] Index find(Index slot, Index spawner) const;
    // The spawner's run in the chapter's slot or the latest of `waves` that has one, or `none`.
    [[nodiscard]] Index find_newest(std::span<const Index> waves, Index spawner) const;

    // Gives the slot's runs their spawners. Once they have their phases, call `count_conditions`.
    void open_slot(Index slot, const Turn& turn);
    void count_conditions(Index slot);
    // Gives how many it had alive.
    std::int64_t close(Index run);
    void close_slot(Index slot) { slots_[slot].list = none; }

    // Each touches the runs whose conditions change with it.
    SPAWNWELL_DETAIL_APART void set_spawned(Index run, bool spawned);
    SPAWNWELL_DETAIL_APART void set_dead(Index run, bool dead);
    [[nodiscard]] bool waits_for_others(Index run) const { return books_[run].unmet_waits > 0; }
    [[nodiscard]] bool is_stopped_by_deaths(Index run) const {
        return !runs_[run].plan->until_dead.empty() && books_[run].unmet_stops == 0;
    }
    // Over the spawners that the slot's turn waits for.
    [[nodiscard]] Group goal(Index slot) const { return slots_[slot].goal; }

    // Living monsters and waiting children alike.
    [[nodiscard]] std::int64_t alive(Index run) const { return books_[run].alive; }
    [[nodiscard]] std::int64_t alive_in(Index slot) const { return slots_[slot].alive[0] + slots_[slot].alive[1]; }
    // Of the spawners that its turn waits for.
    [[nodiscard]] std::int64_t awaited_in(Index slot) const { return slots_[slot].alive[1]; }
    void add_alive(Index run, std::int64_t change) {
        books_[run].alive += change;
        slots_[runs_[run].turn_slot].alive[books_[run].is_awaited ? 1 : 0] += change;
    }
    // What counts against its keep: as `alive`, but with a kept squad as one.
    [[nodiscard]] std::int64_t kept(Index run) const { return books_[run].alive - books_[run].followers; }
    void add_followers(Index run, std::int64_t change) { books_[run].followers += change; }

    // A run's one timer is for its delay, its next batch or the next change of its keep. Time::max() takes it away.
    void set_timer(Index run, Time due);
    [[nodiscard]] Time next_timer() const {
        return timers_.empty() ? Time::max() : Time(books_[timers_.top(books_)].node.rank.due);
    }

    // The next `settle` looks at a run that was touched.
    void touch(Index run) {
        clock_.unsettled = true;
        if (!std::exchange(books_[run].needs_judging, true))
            to_judge_.push_back(run);
    }
    void touch_listeners(SignalId signal);
    void touch_varying_keeps(Index slot) { touch(slot, list_in(slot).varying_keeps); }
    void note_population_change() { population_changed_ = plan_.counts_all; }

    // Calls `judge(run)` until every run that is touched or due has met its conditions or stopped, and only then
    // `work(run)` for those of them that are running. After a change of population, `recount()` touches those that go
    // by it.
    template <class Judge, class Recount, class Work>
    void settle(Judge judge, Recount recount, Work work) {
        while (next_timer() <= clock_.now) {
            const Index run = timers_.top(books_);
            set_timer(run, Time::max());
            touch(run);
        }
        while (!to_judge_.empty() || population_changed_) {
            judge_all(judge);
            if (std::exchange(population_changed_, false))
                recount();
            if (!to_judge_.empty())
                continue;
            for (const Index run : to_work_) {
                books_[run].needs_work = false;
                if (runs_[run].phase == Run::Phase::running)
                    work(run);
            }
            to_work_.clear();
        }
    }

    // `data` must have its turns and entries already.
    void save(SchedulerData& data) const;
    // Into cleared runs with enough slots. The counts of the living are left at 0.
    void restore(const SchedulerData& data);
    // For when other parts have been restored, which looks like such a change.
    void restore_population_change(const SchedulerData& data) { population_changed_ = data.population_changed; }
    [[nodiscard]] std::string_view validate() const;

private:
    // What is kept about a run beside its progress.
    struct Book {
        HeapNode node;
        std::int64_t alive = 0;
        // Those of them beyond the first of each kept squad.
        std::int64_t followers = 0;
        // Groups that it still waits for, and that must still die to stop it.
        Index unmet_waits = 0;
        Index unmet_stops = 0;
        bool is_awaited = false;
        bool has_timer = false;
        bool needs_judging = false;
        bool needs_work = false;
    };

    struct Slot {
        // `none` while it is unused.
        Index list = none;
        std::uint32_t wave = 0;
        std::uint32_t turn_number = 0;
        Group goal;
        // Of the spawners that it does not wait for, and of those that it does.
        std::array<std::int64_t, 2> alive{};
        // One for each name among its spawners.
        std::vector<Group> groups;
    };

    template <class Judge>
    void judge_all(Judge& judge) {
        for (std::size_t i = 0; i < to_judge_.size(); ++i) { // NOLINT(modernize-loop-convert): the list grows
            const Index run = to_judge_[i];
            books_[run].needs_judging = false;
            if (runs_[run].phase != Run::Phase::unused)
                judge(run);
            if (runs_[run].phase == Run::Phase::running && !std::exchange(books_[run].needs_work, true))
                to_work_.push_back(run);
            // Dropping the part that is done keeps the list within its capacity.
            if (i * 2 >= to_judge_.capacity()) [[unlikely]] {
                to_judge_.erase(to_judge_.begin(), to_judge_.begin() + static_cast<std::ptrdiff_t>(i));
                i = 0;
            }
        }
        to_judge_.clear();
    }

    [[nodiscard]] const ListPlan& list_in(Index slot) const { return plan_.lists[slots_[slot].list]; }
    // `spawners` count within the slot's list.
    void touch(Index slot, std::span<const Index> spawners);

    // Fills the slot's goal and groups from its runs' phases.
    void count_groups(Index slot, Slot& counts) const;
    // Fills the book's unmet waits and stops from its slot's groups.
    void count_unmet(Index run, Book& counts) const;

    const Plan& plan_;
    Clock& clock_;
    std::vector<Run> runs_;
    std::vector<Book> books_;
    std::vector<Slot> slots_;
    Heap<> timers_;
    std::vector<Index> to_judge_;
    std::vector<Index> to_work_;
    // Only where a spawner has `countAll`.
    bool population_changed_ = false;
};

} // namespace spawnwell::detail
