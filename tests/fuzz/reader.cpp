#include "fuzz/targets.hpp"

#include "tools/analysis/bounds.hpp"
#include "tools/analysis/trace.hpp"

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

constexpr int most_events = 600;

// Millions of objects are within the limits, and would leave no time for anything else.
void shrink_pools(Chapter& chapter) {
    chapter.pool_size.value = std::min<std::int64_t>(chapter.pool_size.value, 50);
    for (PoolSetting& pool : chapter.pools) {
        if (pool.size)
            pool.size->value = std::min<std::int64_t>(pool.size->value, 50);
    }
}

// False if the chapter is too busy to be played whole.
bool play_by_hand(const Chapter& chapter) {
    const auto bounds = analysis::pool_bounds(chapter);
    SlotTable table;
    Scheduler scheduler(chapter, table);
    std::vector<SlotHandle> living;
    int events = 0;
    for (int frame = 0; frame < 20 && scheduler.outcome() == Outcome::running; ++frame) {
        for (const Event& event : scheduler.advance(1s)) {
            if (event.spawn() != nullptr)
                living.push_back(event.spawn()->monster);
            if (++events == most_events)
                return false;
        }
        std::vector<std::byte> bytes;
        if (frame == 3 && scheduler.save(bytes))
            require(scheduler.restore(bytes) == Restored::done, "a snapshot opens");
        for (const SlotHandle monster : frame % 3 == 2 ? std::exchange(living, {}) : std::vector<SlotHandle>())
            scheduler.report_death(monster);
        static_cast<void>(scheduler.preview_next_wave());
    }
    static_cast<void>(scheduler.explain_waits());
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        const auto peak = static_cast<std::int64_t>(table.counts(table.find(chapter.prefabs[i].name)).peak);
        require(peak <= bounds[i].value_or(peak), "no pool passes its bound");
    }
    return scheduler.outcome() != Outcome::over_limit;
}

} // namespace

void fuzz_reader(std::string_view input) {
    const std::string_view bytes = take_part(input, '\f');
    LoadResult result = parse_chapter(bytes, "chapter.json", only_include(input));
    require(has_errors(result.diagnostics) == !result, "there is a chapter or an error");
    for (const Diagnostic& diagnostic : result.diagnostics) {
        require(diagnostic.line > 0 && diagnostic.column > 0 && !diagnostic.message.empty(),
                "a diagnostic has a place");
        require(to_string(diagnostic).find('\x1b') == std::string::npos, "a file cannot steer the terminal");
    }
    if (!result)
        return;
    require(!has_errors(check_chapter(*result)), "a chapter that loads passes the checks");
    shrink_pools(*result.chapter);
    if (!has_errors(check_chapter(*result)) && play_by_hand(*result))
        analysis::trace(*result, 2s, {.always_battle = true, .most_spawns = most_events, .most_turns = most_events},
                        16);
}

} // namespace spawnwell::test
