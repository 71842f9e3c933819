#pragma once

#include "spawnwell/spawn/detail/camp.hpp"
#include "spawnwell/spawn/detail/run/chapter_pools.hpp"
#include "spawnwell/spawn/detail/run/event_outbox.hpp"
#include "spawnwell/spawn/detail/run/kept_squads.hpp"
#include "spawnwell/spawn/detail/run/population.hpp"
#include "spawnwell/spawn/detail/run/questions.hpp"
#include "spawnwell/spawn/detail/run/spawner_rules.hpp"
#include "spawnwell/spawn/detail/run/stat_memory.hpp"
#include "spawnwell/spawn/detail/run/stat_reader.hpp"
#include "spawnwell/spawn/detail/run/wave_preview.hpp"
#include "spawnwell/spawn/detail/world/world.hpp"

namespace spawnwell::detail {

// What tells a scheduler from the others in a snapshot.
struct Identity {
    std::string_view name;
    std::uint32_t serial = 0;
    bool is_camp = false;
    std::uint64_t fingerprint = 0;
};

// The Scheduler's implementation: runs one instant at a time, in the order of docs/format.md. The parts own the state.
// This class keeps their order, and the steps that span several of them. Its public calls are the Scheduler's of the
// same name. A plain spawn and death are inlined flat, with all that is rarer kept apart.
class Engine final {
public:
    Engine(const Chapter& chapter, SlotTable& table, SchedulerOptions options, Originals originals);
    // A MonsterSpawn. With no chapter, it borrows its prefabs from the other schedulers of the table.
    Engine(const MonsterSpawnOptions& camp, const Chapter* chapter, SlotTable& table, SchedulerOptions options,
           Originals originals);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    // Its living monsters stay in use. All its other objects return.
    ~Engine(); // NOLINT(bugprone-exception-escape): reading an event cannot throw

    static const Engine& of(const Scheduler& scheduler) { return *scheduler.engine_; }
    static Scheduler as_scheduler(std::unique_ptr<Engine> engine) { return Scheduler(std::move(engine)); }

    // Aborts with a message if the table has been destroyed.
    void require_table() const {
        if (!has_table_) [[unlikely]]
            abort_with(
                "a scheduler was used after its PoolManager or SlotTable was destroyed; the pools must outlive it");
    }

    void add_time(double microseconds) { clock_.add(microseconds); }
    // Null once the clock has reached its target.
    const Event* next() {
        // An idle frame reads one cache line, which counts in a world of many camps.
        if (clock_.unsettled || clock_.paused || clock_.target > clock_.idle_until || clock_.idle_until == Time{})
            return next_event();
        clock_.now = clock_.target;
        return nullptr;
    }

    // `position` may be null.
    SPAWNWELL_DETAIL_FLAT bool report_death(SlotHandle monster, const Position* position, Body body);
    bool report_escape(SlotHandle monster);
    bool summon(SlotHandle parent, PrefabId prefab, Position position, std::int64_t count);

    bool spawn(const SpawnRequest& request);
    bool send_again(SlotHandle monster, std::optional<Position> position);
    std::optional<Position> draw_spot(std::string_view name);
    bool push_after(SlotHandle object, double seconds);

    bool refuse();
    bool raise(std::string_view name);
    void assume_raised(std::string_view name, bool assumed);
    bool set_variable(std::string_view name, std::int64_t number);
    bool set_keep(SpawnerId spawner, std::optional<std::int64_t> count);
    bool move_point(std::string_view name, Position position);
    bool switch_point(std::string_view name, bool on);
    bool set_resting(SpawnerId spawner, bool resting);
    bool restart_spawner(SpawnerId spawner);
    bool skip_to_wave(std::uint32_t wave);
    bool call_next_wave();
    void set_paused(bool paused) { clock_.paused = paused; }

    void restart(std::optional<std::uint64_t> seed);
    bool change_chapter(const Chapter& chapter, std::optional<std::uint64_t> seed = {});
    bool reload(const Chapter& chapter);

    [[nodiscard]] bool finished() const {
        return !status_.is_running() && !outbox_.has_unread() && !outbox_.has_urgent();
    }
    [[nodiscard]] std::optional<Time> next_due() const;
    std::span<const Preview> preview_next_wave() {
        return status_.is_running() ? preview_.of_upcoming() : std::span<const Preview>{};
    }
    std::span<const TurnInfo> running_turns() { return waves_.describe_running(); }
    [[nodiscard]] MonsterInfo info_of(const MonsterRecord& record) const;
    StatId stat(std::string_view name);
    TraitId trait(std::string_view name);
    std::span<const Diagnostic> diagnostics();
    [[nodiscard]] std::string peaks_line() const;

    // For the World: the game has released one of this scheduler's slots, or the table is about to be destroyed.
    void slot_lost(Index slot, bool recycled);
    void table_gone();
    void list_leaving(std::vector<SlotHandle>& slots) const { outbox_.list_leaving(slots); }
    // Adds a warning about the chapter as a whole.
    void report(Code code, std::string message, std::string fix = {});

    // engine_camp.cpp, for the World.
    [[nodiscard]] bool borrows() const { return pools_.borrows(); }
    [[nodiscard]] bool shares_prefab_with(const Engine& lender) const;
    void borrow_prefabs();
    void borrow_variables();

    // engine_snapshots.cpp, for the World. A restore makes the last six calls in this order.
    [[nodiscard]] bool has_chapter() const { return status_.outcome() != Outcome::invalid; }
    Identity identity();
    void save(SchedulerData& data, bool with_chapter);
    // Whether the part can be restored with no reload.
    bool has_chapter_of(const SchedulerData& data);
    std::unique_ptr<Plan> plan_for(Chapter checked) {
        return std::make_unique<Plan>(std::move(checked), table_, names_);
    }
    void forget_restore_findings();
    // Drops all its state, with no events: what is left behind never happened.
    void stop_for_restore();
    // Loads the saved chapter, and gives the plan that is to be reloaded afterwards.
    std::unique_ptr<Plan> go_back_to(std::unique_ptr<Plan> saved);
    void restore(SchedulerData& data);
    void start_afresh();
    void finish_restore(std::unique_ptr<Plan> edited, bool awaits_reload);

    [[nodiscard]] World& world() const { return *world_; }
    ChapterPools& pools() { return pools_; }
    [[nodiscard]] std::uint32_t serial() const { return pools_.user().serial; }
    // The one that a reload has left waiting, or else the present one.
    [[nodiscard]] const Plan& latest_plan() const { return next_plan_ ? *next_plan_ : plan_; }
    [[nodiscard]] ObjectJournal* journal() const { return outbox_.journal(); }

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
    Engine(SlotTable& table, SchedulerOptions options, Originals originals);

    // engine.cpp: the order of an instant.
    SPAWNWELL_DETAIL_FLAT SPAWNWELL_DETAIL_APART const Event* next_event();
    SPAWNWELL_DETAIL_APART bool end_timed_object();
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
    void stop_everything(bool with_timed_objects = true);
    void end_at_limit();
    [[nodiscard]] Time next_timer() const;

    // engine_monsters.cpp: a monster's way from the queue to its pool.
    const Event* continue_emitting();
    const Event* place_member();
    bool is_within_limits(PrefabId prefab, const Order& order);
    SPAWNWELL_DETAIL_APART bool recycle(PrefabId prefab);
    SPAWNWELL_DETAIL_APART bool recall_stats(Index order, Traits& traits);
    const Event* appear(SlotHandle handle, PrefabId prefab, Index order, const Position& position);
    [[nodiscard]] SPAWNWELL_DETAIL_APART Position birthplace_of(const MonsterRecord& monster) const;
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
    bool can_queue(PrefabId prefab, std::int64_t count);

    // engine_control.cpp
    void put_off_resting(Index spawner);
    // These three note what they refuse.
    bool knows(SpawnerId spawner);
    Index find_point(std::string_view name);
    bool accepts(const Position& position) { return is_finite(position) || note_bad_position(); }
    SPAWNWELL_DETAIL_APART bool note_bad_position() { return names_.refused.note(Refused::position); }

    // engine_refusals.cpp
    void report_refusal(Report& report, Refused what, std::string_view name) const;

    // engine_loading.cpp: a new or an edited chapter, and its pools.
    std::unique_ptr<Plan> make_plan(const Chapter& chapter);
    std::unique_ptr<Plan> plan_from(const Chapter& given);
    bool reload(std::unique_ptr<Plan> plan);
    void start_over(std::unique_ptr<Plan> plan);
    void begin();
    SPAWNWELL_DETAIL_APART void apply_reload();
    void retire_unmatched(const PlanMatching& matching, const Plan& next);
    void report_unmatched(const Plan& old, const PlanMatching& matching, std::span<const Index> passed_over);
    std::unique_ptr<Plan> install(std::unique_ptr<Plan> plan, const PlanMatching& matching);
    [[nodiscard]] std::int64_t most_picks() const;
    void add_slot();
    void fit_to_runs();
    void reserve();
    SPAWNWELL_DETAIL_APART void report_options();
    SPAWNWELL_DETAIL_APART void start_counts();
    SPAWNWELL_DETAIL_APART void refresh_pools();
    void follow_pools();

    // engine_snapshots.cpp
    static const std::vector<std::byte>& chapter_bytes(Plan& plan);

    // engine_camp.cpp
    [[nodiscard]] Chapter camp_chapter(const Chapter& source) const;
    [[nodiscard]] Chapter borrowed_chapter() const;
    // Null if it is the latest plan already, or has errors.
    std::unique_ptr<Plan> borrowed_plan();
    [[nodiscard]] const Engine* lender_of(PrefabId prefab) const;
    void set_borrows(bool borrows);

    alignas(64) bool has_table_ = true;
    Clock clock_;
    SlotTable& table_;
    std::shared_ptr<World> world_ = World::of(table_);
    SlotRecords& records_ = world_->records();
    SharedPools& shared_ = world_->pools();
    SchedulerOptions options_;
    // Null for a director.
    std::unique_ptr<const MonsterSpawnOptions> camp_;

    KnownNames names_{world_->stat_ids()};
    Plan plan_{Chapter{}, table_, names_};
    // A reload that waits for the end of a batch.
    std::unique_ptr<Plan> next_plan_;
    Tally tally_;
    // What the next step must do first: start the pools' peaks anew, follow a change of a pool's policy, and cut the
    // batches that are too large for it.
    bool counts_are_stale_ = false;
    bool policies_changed_ = false;
    bool batches_may_not_fit_ = false;

    // A part refers only to those above it.
    ChapterStatus status_{plan_, clock_, [this] { end_at_limit(); }};
    GameInputs inputs_{plan_};
    ValueReader values_{plan_, clock_, inputs_, status_, options_.seed};
    PrefabCaps caps_{plan_};
    PrefabDraw draw_{plan_, clock_, inputs_, values_, caps_};
    KeptSquads squads_;
    SpawnerRuns runs_{plan_, clock_};
    WaveProgress waves_{plan_, clock_, inputs_, status_, values_};
    StatReader stats_{plan_, clock_, values_, waves_};
    StatMemory remembered_{records_.stats};
    WavePreview preview_{plan_, clock_, inputs_, waves_};
    SpawnQueue queue_{plan_, clock_, tally_, caps_};
    CountAllRuns count_all_{plan_, inputs_, runs_, waves_, queue_, options_.offers};
    SpawnerRules rules_{{clock_, tally_, inputs_, status_, values_, draw_, runs_, queue_, count_all_}};
    ChapterPools pools_;
    EventOutbox outbox_{records_};
    Population population_{records_, this, tally_};
    BatchEmitter emitter_{plan_, shared_, inputs_, queue_, runs_, options_.offers};

    // What it has reserved from the World: orders for so many objects, and so many events that are about none.
    std::size_t share_ = 0;
    std::size_t other_events_ = 0;
};

} // namespace spawnwell::detail
