#include "spawnwell/sim/play.hpp"

namespace spawnwell::sim {

namespace {

void note_turns(const Event& event, std::vector<TurnReport>& turns) {
    if (const Spawn* spawn = event.spawn(); spawn != nullptr && spawn->wave > 0)
        ++turns[spawn->wave - 1].spawned;
    else if (const TurnStart* start = event.turn_start())
        turns.push_back({start->wave, start->index, event.time});
    else if (const TurnEnd* end = event.turn_end())
        turns[end->wave - 1].end = event.time;
}

std::vector<PoolReport> report_pools(const Scheduler& scheduler) {
    std::vector<PoolReport> pools;
    const SlotTable& table = scheduler.table();
    for (std::size_t i = 0; i < table.prefab_count(); ++i) {
        if (const PrefabId prefab(i); table.has_pool(prefab))
            pools.push_back({prefab, std::string(table.name(prefab)), table.options(prefab).size, table.counts(prefab),
                             scheduler.tally(prefab)});
    }
    std::sort(pools.begin(), pools.end(), [](const PoolReport& a, const PoolReport& b) { return a.prefab < b.prefab; });
    return pools;
}

} // namespace

std::string_view name_of(Ending ending) {
    constexpr std::array<std::string_view, 5> names{"finished", "running", "stuck", "over-limit", "invalid"};
    return names[static_cast<std::size_t>(ending)];
}

ChapterReport play(const Chapter& chapter, Time last, const SimulationOptions& options,
                   const std::function<void(const Event&, const Scheduler&)>& observer) {
    ChapterReport report;
    const Scheduler* source = nullptr;
    Simulation simulation(chapter, options, [&](const Event& event) {
        note_turns(event, report.turns);
        if (observer)
            observer(event, *source);
    });
    const Scheduler& scheduler = *(source = &simulation.scheduler());
    simulation.run_until(last + Time(1));

    report.time = scheduler.now();
    report.tally = scheduler.tally();
    report.pools = report_pools(scheduler);
    if (scheduler.outcome() == Outcome::finished) {
        report.ending = Ending::finished;
    } else if (scheduler.outcome() != Outcome::running) {
        report.ending = scheduler.outcome() == Outcome::invalid ? Ending::invalid : Ending::over_limit;
        std::copy_if(scheduler.diagnostics().begin(), scheduler.diagnostics().end(), std::back_inserter(report.errors),
                     [](const Diagnostic& found) { return found.severity == Severity::error; });
    } else if (simulation.is_stuck()) {
        report.ending = Ending::stuck;
        report.time = simulation.last_activity();
        report.waits = scheduler.explain_waits();
    } else {
        report.time = last;
    }
    return report;
}

} // namespace spawnwell::sim
