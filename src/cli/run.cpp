#include "cli/event_log.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/run_report.hpp"
#include "cli/series.hpp"
#include "spawnwell/spawn/event_hash.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::cli {

int run(const RunArguments& arguments) {
    const sim::SimulationOptions options = parse_options(arguments.play);
    const Time last = parse_seconds("--seconds", arguments.seconds);
    Loaded loaded = load_all({&arguments.play.path, 1});
    if (refuse_if_errors(loaded, arguments.json))
        return exit_chapter_fails;
    check_options(options, loaded);
    std::optional<SavedFile> events;
    if (arguments.events) {
        check_output("--events", *arguments.events, loaded);
        events.emplace(path_from_text(*arguments.events));
    }
    std::optional<Series> series;
    if (arguments.csv) {
        check_output("--csv", *arguments.csv, loaded);
        if (arguments.csv == arguments.events)
            throw WrongCall("--csv and --events name the same file");
        series.emplace(path_from_text(*arguments.csv), loaded.results);
    }
    if (!arguments.json)
        print_diagnostics(loaded.diagnostics, stderr);

    EventHash hash;
    std::vector<sim::ChapterReport> reports;
    int status = exit_done;
    for (const LoadResult& chapter : loaded.results) {
        const std::size_t number = reports.size() + 1;
        if (series)
            series->start_chapter(*chapter);
        const sim::ChapterReport& report = reports.emplace_back(
            sim::play(*chapter, last, options, [&](const Event& event, const Scheduler& scheduler) {
                hash.add(event, scheduler.table());
                if (events)
                    events->write(event_line(event, scheduler, number));
                if (series)
                    series->add(event, scheduler);
            }));
        if (series)
            series->end_chapter();
        if (report.has_failed())
            status = exit_chapter_fails;
        loaded.diagnostics.insert(loaded.diagnostics.end(), report.errors.begin(), report.errors.end());
        if (!arguments.json) {
            print(report_text(*chapter, report, options));
            print_diagnostics(report.errors, stderr);
        }
    }
    if (events)
        events->commit();
    if (series)
        series->commit();

    if (!arguments.json) {
        print(fmt::format("Seed {}, hash {}\n", options.seed, hash.text()));
        return status;
    }
    JsonWriter json;
    json.begin_object().field("seed", options.seed).field("hash", hash.text()).key("chapters").begin_list();
    for (std::size_t i = 0; i < reports.size(); ++i)
        write_report(json, *loaded.results[i], reports[i]);
    write_diagnostics(json.end_list(), loaded.diagnostics);
    print(json.end_object().take_line());
    return status;
}

} // namespace spawnwell::cli
