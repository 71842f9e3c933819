#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/saving.hpp"
#include "cli/size_report.hpp"
#include "tools/edit/pool_sizes.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::cli {

namespace {

bool is_included(const std::filesystem::path& file, const Loaded& loaded) {
    return std::any_of(loaded.results.begin(), loaded.results.end(), [&file](const LoadResult& other) {
        return std::any_of(other.files.begin() + 1, other.files.end(), [&file](const std::filesystem::path& include) {
            std::error_code ignored;
            return std::filesystem::equivalent(file, include, ignored);
        });
    });
}

struct Writing {
    bool is_written = false;
    // For people.
    std::string text;
    std::vector<Diagnostic> errors = {};
};

Writing write_sizes(const std::filesystem::path& file, const analysis::Sizing& sizing, const Loaded& loaded) {
    const std::string name = in_quotes(path_text(file));
    const auto changes = sizing.changes();
    if (sizing.failure)
        return {false, fmt::format("{} was not changed, since a run did not reach its end.\n", name)};
    if (changes.empty())
        return {false, fmt::format("{} has the suggested sizes already.\n", name)};
    if (is_included(file, loaded))
        return {false, fmt::format("{} was not changed, since another chapter includes it.\n", name)};
    // It is read anew, so that what was saved during the runs stays.
    edit::Draft draft(file);
    if (draft.result())
        edit::set_pool_sizes(draft, changes);
    if (!draft.result())
        return {false, fmt::format("{} was not changed, since it would have errors.\n", name),
                draft.result().diagnostics};
    save(file, draft.bytes());
    std::string text = fmt::format("Wrote {} to {}.\n", count_of(changes.size(), "pool size"), name);
    for (const analysis::PoolSizing& pool : sizing.pools) {
        if (static_cast<std::size_t>(pool.suggested) > pool.options.max)
            text += fmt::format("  The \"max\" of {} rose with its size.\n", in_quotes(pool.prefab));
    }
    return {true, text};
}

} // namespace

int size(const SizeArguments& arguments) {
    analysis::SizingOptions options{parse_options(arguments.play), parse_seconds("--seconds", arguments.seconds),
                                    arguments.runs, arguments.threads};
    Loaded loaded = load_all({&arguments.play.path, 1});
    if (refuse_if_errors(loaded, arguments.json))
        return exit_chapter_fails;
    check_options(options.simulation, loaded);
    if (!arguments.json)
        print_diagnostics(loaded.diagnostics, stderr);

    int status = exit_done;
    JsonWriter json;
    json.begin_object().field("runs", options.runs).field("seed", options.simulation.seed).key("chapters").begin_list();
    for (const LoadResult& chapter : loaded.results) {
        options.progress = [&](std::size_t done) {
            if (done * 200 / options.runs != (done - 1) * 200 / options.runs)
                print_progress(
                    fmt::format("{}: {} of {}", in_quotes(chapter->name), done, count_of(options.runs, "run")));
        };
        const analysis::Sizing sizing = analysis::size_pools(*chapter, options);
        print_progress({});
        const Writing writing = arguments.write ? write_sizes(chapter.files.front(), sizing, loaded) : Writing{};
        const std::vector<Diagnostic>& errors = sizing.failure ? sizing.failure->errors : writing.errors;
        if (sizing.failure || !errors.empty())
            status = exit_chapter_fails;
        loaded.diagnostics.insert(loaded.diagnostics.end(), errors.begin(), errors.end());
        write_sizing(json.begin_object().field("name", chapter->name), sizing, options, arguments.object_size);
        json.field("written", writing.is_written).end_object();
        if (!arguments.json) {
            print(sizing_text(*chapter, sizing, options, arguments.object_size));
            print_diagnostics(errors, stderr);
            print(writing.text + (arguments.write ? "\n" : ""));
        }
    }
    write_diagnostics(json.end_list(), loaded.diagnostics);
    print(arguments.json ? json.end_object().take_line()
                         : fmt::format("Peak: the most in use in any run. Bound: the most that any player can "
                                       "cause.\nMemory is for objects of {} bytes; --object-size gives yours.\n",
                                       arguments.object_size));
    return status;
}

} // namespace spawnwell::cli
