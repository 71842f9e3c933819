#pragma once

#include "spawnwell/pool/detail/table_access.hpp"
#include "spawnwell/spawn/detail/run/batch_emitter.hpp"
#include "spawnwell/spawn/detail/run/chapter_status.hpp"
#include "spawnwell/spawn/detail/run/event_outbox.hpp"
#include "spawnwell/spawn/detail/run/game_inputs.hpp"
#include "spawnwell/spawn/detail/run/population.hpp"
#include "spawnwell/spawn/detail/run/prefab_draw.hpp"
#include "spawnwell/spawn/detail/run/questions.hpp"
#include "spawnwell/spawn/detail/run/spawn_queue.hpp"
#include "spawnwell/spawn/detail/run/spawner_rules.hpp"
#include "spawnwell/spawn/detail/run/spawner_runs.hpp"
#include "spawnwell/spawn/detail/run/stat_reader.hpp"
#include "spawnwell/spawn/detail/run/value_reader.hpp"
#include "spawnwell/spawn/detail/run/wave_preview.hpp"
#include "spawnwell/spawn/detail/run/wave_progress.hpp"
#include "spawnwell/spawn/detail/snapshot/snapshot_data.hpp"
#include "spawnwell/spawn/scheduler.hpp"

namespace spawnwell::detail {

// What a Scheduler is. Each group of functions below has the file of its name, and the public ones do what the
// Scheduler's of the same name say. A plain spawn and death are inlined flat, with all that is rarer kept apart.
class Engine final : private SlotWatcher {
public:
    // loading.cpp
    Engine(const Chapter& chapter, SlotTable& table, SchedulerOptions options, Scheduler::Prepare prepare);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine() = default;
    void restart(std::optional<std::uint64_t> seed);
    bool change_chapter(const Chapter& chapter);

    // reload.cpp
    bool reload(const Chapter& chapter);

    // engine.cpp
    const Event* next() {
        return outbox_.sends_object_changes() ? outbox_.read_with_objects(clock_, [this] { return next_event(); })
                                              : next_event();
    }
    [[nodiscard]] std::optional<Time> next_due() const;
    [[nodiscard]] bool finished() const {
        return !status_.is_running() && !outbox_.has_unread() && !outbox_.has_object_changes();
    }

    // monsters.cpp
    SPAWNWELL_DETAIL_FLAT bool report_death(SlotHandle monster, const Position& position, Body body);
    bool report_escape(SlotHandle monster);
    bool summon(SlotHandle parent, PrefabId prefab, Position position, std::int64_t count);
    void for_each_monster(const std::function<void(const MonsterInfo&)>& visit) const;

    // release.cpp
    bool refuse();

    // turns.cpp
    bool skip_to_wave(std::uint32_t wave);
    bool call_next_wave();

    // control.cpp
    bool raise(std::string_view name);
    void assume_raised(std::string_view name, bool assumed);
    bool set_variable(std::string_view name, std::int64_t number);
    bool set_keep(SpawnerId spawner, std::optional<std::int64_t> count);
    bool restart_spawner(SpawnerId spawner);

    [[nodiscard]] Questions questions() const {
        return {plan_, clock_, inputs_, values_, runs_, waves_, queue_, emitter_};
    }

    // save.cpp
    bool save(std::vector<std::byte>& bytes);

    // restore.cpp
    Restored restore(std::span<const std::byte> bytes);

    // explain.cpp

private:
    friend class spawnwell::Scheduler;

    // loading.cpp
    std::unique_ptr<Plan> make_plan(const Chapter& chapter);
    void start_over(std::unique_ptr<Plan> plan);
    std::unique_ptr<Plan> install(std::unique_ptr<Plan> plan, const PlanMatching& matching);
    void size_pools(const Plan& old, bool is_reload);
    void stop_everything();
    void begin();

    // reload.cpp

    SPAWNWELL_DETAIL_APART void apply_reload();
    void retire_unmatched(const PlanMatching& matching, const Plan& next);

    // engine.cpp
    SPAWNWELL_DETAIL_FLAT SPAWNWELL_DETAIL_APART const Event* next_event();
    void step();
    void end_at_limit();
    [[nodiscard]] Time next_timer() const;

    // turns.cpp
    // False, at little cost, while the chapter has no waves and cannot end.
    [[nodiscard]] bool may_turn() const {
        return plan_.lists.size() > 1 || clock_.now >= plan_.duration ||
               (runs_.goal(0).unfinished == 0 && plan_.lists[0].has_goal);
    }
    bool advance_turns();
    SPAWNWELL_DETAIL_APART void start_turn();
    SPAWNWELL_DETAIL_APART void end_turn(Index slot, bool clear);
    SPAWNWELL_DETAIL_APART void end_chapter();

    // runs.cpp
    void settle_runs();
    void halt(Index run);

    // amounts.cpp

    // orders.cpp
    SPAWNWELL_DETAIL_APART void add_children(const MonsterRecord& parent, PrefabId prefab, std::int64_t count,
                                             Position position, Random random);
    SPAWNWELL_DETAIL_APART void drop_children(Index order, std::int64_t count);
    SPAWNWELL_DETAIL_APART void refresh_pools();
    void capacity_changed(PrefabId prefab) override;

    // release.cpp
    const Event* place_member();
    const Event* continue_emitting();
    SPAWNWELL_DETAIL_APART bool recycle(PrefabId prefab);
    bool is_within_limits(PrefabId prefab, const Order& order);

    // monsters.cpp
    const Event* appear(SlotHandle handle, PrefabId prefab, Index order, const Position& position);
    void leave(Index monster, Reason reason, bool body_stays = false);
    void strike_off(Index monster, Reason reason, bool body_stays);
    SPAWNWELL_DETAIL_APART void linger(Index monster, Time duration);
    SPAWNWELL_DETAIL_APART void end_body(Index monster, bool recycled);
    void count_alive(const Origin& origin, std::int64_t change, bool touches = true);
    void update_queue(PrefabId prefab);
    void add_alive(const Origin& origin, std::int64_t change);
    SPAWNWELL_DETAIL_APART void clear_runs(Index first, Index end);
    void clear_all(bool only_waves);
    void orphan(Index run);
    void slot_lost(std::uint32_t ticket) override;

    // control.cpp

    // room.cpp
    [[nodiscard]] std::size_t slots_for_plan() const;
    [[nodiscard]] std::int64_t most_picks() const;
    void lay_out_runs();
    void add_slot();
    void fit_to_runs();
    void set_prefab_count(std::size_t prefabs);
    void make_room();
    [[nodiscard]] std::int64_t objects_made_ahead() const;

    // questions.cpp

    // save.cpp
    std::uint64_t fingerprint();

    // restore.cpp
    Restored find_prefabs(SnapshotData& data) const;
    void forget_everything();
    void restore_turns(const SnapshotData& data);
    void restore_entries(const SnapshotData& data);
    void restore_clock(const SnapshotData& data);

    SlotTable& table_;
    SchedulerOptions options_;
    Scheduler::Prepare prepare_;
    KnownNames names_;
    Plan plan_{Chapter{}, table_, names_};
    // A reload that waits for the end of a batch.
    std::unique_ptr<Plan> next_plan_;

    Clock clock_;
    Tally tally_;
    ChapterStatus status_{plan_, clock_, [this] { end_at_limit(); }};
    GameInputs inputs_{plan_};
    EventOutbox outbox_{table_, options_.object_events};
    SpawnerRuns runs_{plan_, clock_};
    ValueReader values_{plan_, clock_, inputs_, status_, options_.seed};
    PrefabDraw draw_{plan_, clock_, values_};
    StatReader stats_{plan_, clock_, values_};
    WaveProgress waves_{plan_, clock_, inputs_, status_, values_};
    SpawnQueue queue_{plan_, clock_, tally_};
    Population population_{table_, *this, tally_};
    BatchEmitter emitter_{plan_, table_, inputs_, queue_, runs_, options_.offers};
    SpawnerRules rules_{{plan_, clock_, tally_, inputs_, status_, values_, draw_, runs_, queue_}};
    WavePreview preview_{plan_, clock_, inputs_, waves_};
    // Parts end.
    bool policies_changed_ = false;
    bool counts_are_stale_ = false;

    SnapshotData data_;
};

} // namespace spawnwell::detail
