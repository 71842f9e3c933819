#pragma once

#include "spawnwell/spawn/detail/run/chapter_pools.hpp"
#include "spawnwell/spawn/detail/run/event_outbox.hpp"
#include "spawnwell/spawn/detail/run/kept_squads.hpp"
#include "spawnwell/spawn/detail/run/population.hpp"
#include "spawnwell/spawn/detail/run/questions.hpp"
#include "spawnwell/spawn/detail/run/spawner_rules.hpp"
#include "spawnwell/spawn/detail/run/stat_memory.hpp"
#include "spawnwell/spawn/detail/run/stat_reader.hpp"
#include "spawnwell/spawn/detail/run/wave_preview.hpp"
#include "spawnwell/spawn/detail/snapshot/snapshot_pools.hpp"

namespace spawnwell::detail {

// The Scheduler's implementation: runs one instant at a time, in the order of docs/format.md. The parts own the state.
// This class keeps their order, and the steps that span several of them. Its public calls are the Scheduler's of the
// same name. A plain spawn and death are inlined flat, with all that is rarer kept apart.
class Engine final : private SlotWatcher {
public:
    Engine(const Chapter& chapter, SlotTable& table, SchedulerOptions options, Scheduler::Prepare prepare);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine() = default;

    static const Engine& of(const Scheduler& scheduler) { return *scheduler.engine_; }

    // Aborts with a message if the table has been destroyed.
    void require_table() const {
        if (!has_table_) [[unlikely]]
            abort_without_table();
    }

    void add_time(double microseconds) { clock_.add(microseconds); }
    // Null once the clock has reached its target.
    const Event* next() { return outbox_.sends_object_changes() ? next_with_objects() : next_event(); }

    SPAWNWELL_DETAIL_FLAT bool report_death(SlotHandle monster, const Position& position, Body body);
    bool report_escape(SlotHandle monster);
    bool summon(SlotHandle parent, PrefabId prefab, Position position, std::int64_t count);

    bool spawn(const SpawnRequest& request);
    bool send_again(SlotHandle monster, std::optional<Position> position);
    std::optional<Position> draw_spot(std::string_view name);
    bool push_after(SlotHandle object, double seconds);
    std::size_t push_all_popped();

    bool refuse();
    bool raise(std::string_view name);
    void assume_raised(std::string_view name, bool assumed);
    bool set_variable(std::string_view name, std::int64_t number);
    bool set_keep(SpawnerId spawner, std::optional<std::int64_t> count);
    bool move_point(std::string_view name, Position position) { return inputs_.move_point(name, position); }
    bool switch_point(std::string_view name, bool on);
    bool set_resting(SpawnerId spawner, bool resting);
    bool restart_spawner(SpawnerId spawner);
    bool skip_to_wave(std::uint32_t wave);
    bool call_next_wave();
    void set_paused(bool paused) { clock_.paused = paused; }

    void restart(std::optional<std::uint64_t> seed);
    bool change_chapter(const Chapter& chapter);
    bool reload(const Chapter& chapter);
    bool save(std::vector<std::byte>& bytes, bool with_chapter);
    Restored restore(std::span<const std::byte> bytes, bool any_name);

    [[nodiscard]] bool finished() const {
        return !status_.is_running() && !outbox_.has_unread() && !outbox_.has_object_changes();
    }
    [[nodiscard]] std::optional<Time> next_due() const;
    std::span<const Preview> preview_next_wave() {
        return status_.is_running() ? preview_.of_upcoming() : std::span<const Preview>{};
    }
    std::span<const TurnInfo> running_turns() { return waves_.describe_running(); }
    [[nodiscard]] MonsterInfo info_of(const MonsterRecord& record) const;
    StatId stat(std::string_view name);
    TraitId trait(std::string_view name) { return names_.traits.add(name); }
    std::span<const Diagnostic> diagnostics();

    [[nodiscard]] const SlotTable& table() const { return table_; }
    [[nodiscard]] const KnownNames& names() const { return names_; }
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const Clock& clock() const { return clock_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }
    [[nodiscard]] const ChapterStatus& status() const { return status_; }
    [[nodiscard]] const GameInputs& inputs() const { return inputs_; }
    [[nodiscard]] const WaveProgress& waves() const { return waves_; }
    [[nodiscard]] const Population& population() const { return population_; }
    [[nodiscard]] Questions questions() const {
        return {plan_, clock_, inputs_, values_, runs_, waves_, queue_, emitter_};
    }

    // The first invariant that is broken, within a part or between parts. Empty if there is none. It recounts
    // everything.
    [[nodiscard]] std::string_view validate() const;

private:
    // engine.cpp: the order of an instant.
    SPAWNWELL_DETAIL_FLAT SPAWNWELL_DETAIL_APART const Event* next_event();
    SPAWNWELL_DETAIL_APART const Event* next_with_objects();
    bool pass_time();
    void step();
    void settle_runs();
    // False, at little cost, while the chapter has no waves and cannot end.
    [[nodiscard]] bool may_turn() const {
        return !plan_.chapter.waves.empty() || clock_.now >= plan_.duration ||
               (runs_.goal(0).unfinished == 0 && plan_.lists[0].has_goal);
    }
    bool advance_turns();
    SPAWNWELL_DETAIL_APART void start_turn();
    void note_turn_start(Index slot);
    SPAWNWELL_DETAIL_APART void end_turn(Index slot, EndedBy cause);
    void halt(Index run);
    void orphan(Index run);
    SPAWNWELL_DETAIL_APART void end_chapter();
    void stop_everything();
    void end_at_limit();
    [[nodiscard]] Time next_timer() const;

    // engine_monsters.cpp: a monster's way from the queue to its pool.
    const Event* continue_emitting();
    const Event* place_member();
    bool is_within_limits(PrefabId prefab, const Order& order);
    SPAWNWELL_DETAIL_APART bool recycle(PrefabId prefab);
    SPAWNWELL_DETAIL_APART bool recall_stats(Index order, Traits& traits);
    const Event* appear(SlotHandle handle, PrefabId prefab, Index order, const Position& position);
    void slot_lost(std::uint32_t ticket) override;
    void list_slots(std::vector<SlotHandle>& slots) const override;
    SPAWNWELL_DETAIL_APART Position stand_in_for_bad(const MonsterRecord& monster);
    void leave(Index monster, Reason reason, bool body_stays = false);
    void strike_off(Index monster, Reason reason, bool body_stays);
    SPAWNWELL_DETAIL_APART void linger(Index monster, Time duration);
    SPAWNWELL_DETAIL_APART void end_body(Index monster, bool recycled);
    void remove_body(Index monster);
    SPAWNWELL_DETAIL_APART void add_children(const MonsterRecord& parent, PrefabId prefab, std::int64_t count,
                                             Position position, Random random);
    SPAWNWELL_DETAIL_APART void drop_pending(Index order, std::int64_t count);
    SPAWNWELL_DETAIL_APART void clear_runs(Index first, Index end);
    void clear_requested(std::uint32_t wave);
    void clear_all(bool only_waves);
    void count_alive(const Origin& origin, std::int64_t change, bool touches = true);
    void add_alive(const Origin& origin, std::int64_t change);
    SPAWNWELL_DETAIL_APART void count_in_squad(const Origin& origin, std::int64_t change);
    // After so many of the prefab's monsters have come or gone, or one of its bodies.
    void update_queue(PrefabId prefab, std::int64_t living = 0);

    // engine_requests.cpp: the game's own spawns and objects.
    [[nodiscard]] bool can_queue(PrefabId prefab, std::int64_t count) const;
    void fit_to_games_objects(std::size_t objects);

    // engine_control.cpp
    void put_off_resting(Index spawner);

    // engine_loading.cpp: a new or an edited chapter, and its pools.
    std::unique_ptr<Plan> make_plan(const Chapter& chapter);
    void start_over(std::unique_ptr<Plan> plan);
    void begin();
    SPAWNWELL_DETAIL_APART void apply_reload();
    void retire_unmatched(const PlanMatching& matching, const Plan& next);
    std::unique_ptr<Plan> install(std::unique_ptr<Plan> plan, const PlanMatching& matching);
    [[nodiscard]] std::int64_t most_picks() const;
    void add_slot();
    void fit_to_runs();
    void set_prefab_count(std::size_t prefabs);
    void reserve();
    SPAWNWELL_DETAIL_APART void report_options();
    SPAWNWELL_DETAIL_APART void start_counts();
    SPAWNWELL_DETAIL_APART void refresh_pools();
    void capacity_changed(PrefabId prefab) override;
    [[nodiscard]] std::optional<PoolWish> wish_for(PrefabId prefab) const override { return pools_.wish_for(prefab); }
    void table_gone() override;
    [[noreturn]] static void abort_without_table();

    // engine_snapshots.cpp
    std::uint64_t fingerprint();
    Restored restore_decoded();
    Restored restore_into_edit(std::span<const std::byte> bytes, bool any_name);
    Restored judge_apart(const Chapter& saved);
    void clear_parts();
    void restore_parts(SnapshotData& data);
    void report_lost(std::size_t own, std::size_t others);

    SlotTable& table_;
    SchedulerOptions options_;

    KnownNames names_;
    Plan plan_{Chapter{}, table_, names_};
    // A reload that waits for the end of a batch.
    std::unique_ptr<Plan> next_plan_;
    Clock clock_;
    Tally tally_;
    // What the next step must do first: start the pools' peaks anew, and follow a change of a pool's policy.
    bool counts_are_stale_ = false;
    bool policies_changed_ = false;
    bool has_table_ = true;

    // A part refers only to those above it. The last three touch the table when they are destroyed, in the right order.
    ChapterStatus status_{plan_, clock_, [this] { end_at_limit(); }};
    GameInputs inputs_{plan_};
    ValueReader values_{plan_, clock_, inputs_, status_, options_.seed};
    PrefabCaps caps_{plan_};
    PrefabDraw draw_{plan_, clock_, inputs_, values_, caps_};
    KeptSquads squads_;
    SpawnerRuns runs_{plan_, clock_};
    WaveProgress waves_{plan_, clock_, inputs_, status_, values_};
    StatReader stats_{plan_, clock_, values_, waves_};
    StatMemory remembered_;
    WavePreview preview_{plan_, clock_, inputs_, waves_};
    SpawnQueue queue_{plan_, clock_, tally_, caps_};
    CountAllRuns count_all_{plan_, inputs_, runs_, waves_, queue_, options_.offers};
    SpawnerRules rules_{{clock_, tally_, inputs_, status_, values_, draw_, runs_, queue_, count_all_}};
    ChapterPools pools_;
    EventOutbox outbox_{table_, options_.object_events};
    Population population_{table_, *this, tally_};
    BatchEmitter emitter_{plan_, table_, inputs_, queue_, runs_, options_.offers};

    // For how many objects there is memory, should the game give them all to `push_after`.
    std::size_t object_room_ = 0;
    // Scratch: the slots that `push_all_popped` leaves alone.
    std::vector<SlotHandle> spared_;

    // Scratch, kept so that saving and restoring allocate only the first time.
    SnapshotData snapshot_;
    SnapshotPools snapshot_pools_{table_, *this};
};

} // namespace spawnwell::detail
