#include "tools/exchange/exchange.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/saving.hpp"
#include "tools/edit/schema.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::cli {

namespace {

bool has_ending(const std::filesystem::path& file, std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(),
                       [&file](std::string_view ending) { return same_word(path_text(file.extension()), ending); });
}

exchange::Mapping parse_mapping(const std::vector<std::string>& columns) {
    exchange::Mapping mapping;
    for (const std::string& text : columns) {
        const std::size_t sign = text.rfind('=');
        if (sign == std::string::npos)
            throw WrongCall("--column is written like Gegner=prefab, or Comment= to pass one over, not " +
                            in_quotes(text));
        mapping.emplace_back(text.substr(0, sign), text.substr(sign + 1));
    }
    return mapping;
}

void require_file_name(const std::string& path) {
    if (std::error_code ignored; std::filesystem::is_directory(path_from_text(path), ignored))
        throw WrongCall(fmt::format("{} is a folder; name one chapter in it", in_quotes(path)));
}

edit::Draft open_or_start(const std::filesystem::path& file) {
    if (std::error_code ignored; std::filesystem::exists(file, ignored))
        return edit::Draft(file);
    return {file,
            fmt::format("{{\n  \"$schema\": {}\n}}\n", edit::json_string(edit::schema_link(file, built_in_schema())))};
}

exchange::Imported import_into(edit::Draft& draft, const std::filesystem::path& file, bool is_map,
                               const exchange::Mapping& mapping) {
    if (draft.root() == nullptr)
        return {{}, draft.result().diagnostics};
    std::string bytes;
    if (const auto fault = edit::read_bytes(file, bytes)) {
        edit::Sources sources;
        sources.files.emplace_back().path = file;
        edit::Report report;
        report.add(fault->code, {0, 0}, fault->message, fault->fix);
        return {{}, report.finish(&sources)};
    }
    try {
        return is_map ? exchange::import_map(draft, file, std::move(bytes))
                      : exchange::import_table(draft, file, std::move(bytes), mapping);
    } catch (const edit::Refusal& refusal) {
        throw WrongCall(refusal.what());
    }
}

std::string changes_text(const std::vector<exchange::Change>& changes) {
    constexpr std::size_t most_listed = 12;
    std::map<std::pair<bool, std::string_view>, std::vector<std::string_view>> groups;
    for (const exchange::Change& change : changes)
        groups[{!change.is_new, change.kind}].push_back(change.name);
    std::string text;
    for (const auto& [group, names] : groups) {
        text += fmt::format("  {} {}:", group.first ? "Placed" : "Added", count_of(names.size(), group.second));
        for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i)
            text += fmt::format("{} {}", i > 0 ? "," : "", in_quotes(names[i]));
        text += names.size() > most_listed ? ", ...\n" : "\n";
    }
    return text;
}

std::size_t spawners_in_waves(const Chapter& chapter) {
    std::size_t count = 0;
    for (const Wave& wave : chapter.waves)
        count += wave.spawners.size();
    return count;
}

std::string waves_text(const Chapter& chapter) {
    return fmt::format("{} with {}", count_of(chapter.waves.size(), "wave"),
                       count_of(spawners_in_waves(chapter), "spawner"));
}

JsonWriter& write_waves(JsonWriter& json, const Chapter& chapter) {
    return json.field("waves", chapter.waves.size()).field("spawners", spawners_in_waves(chapter));
}

} // namespace

int import_file(const ExchangeArguments& arguments) {
    const std::filesystem::path file = path_from_text(arguments.file);
    const std::filesystem::path chapter = path_from_text(arguments.chapter);
    const bool is_map = has_ending(file, {".tmx", ".tmj"});
    if (!is_map && !has_ending(file, {".csv", ".tsv"}))
        throw WrongCall(fmt::format("{} is not a table (.csv, .tsv) or a Tiled map (.tmx, .tmj); save it as one, and "
                                    "name it before the chapter",
                                    in_quotes(arguments.file)));
    if (has_ending(chapter, {".csv", ".tsv", ".tmx", ".tmj"}))
        throw WrongCall(
            fmt::format("{} is not a chapter's name; give one such as level.json", in_quotes(arguments.chapter)));
    if (is_map && !arguments.columns.empty())
        throw WrongCall("--column is for tables, not for maps");
    require_file_name(arguments.chapter);
    const exchange::Mapping mapping = parse_mapping(arguments.columns);

    const edit::EditLock lock(chapter);
    edit::Draft draft = open_or_start(chapter);
    const exchange::Imported imported = import_into(draft, file, is_map, mapping);
    if (refuse_if_errors(Loaded{{}, imported.diagnostics}, arguments.json)) {
        print(fmt::format("spawnwell: {} was not changed\n", in_quotes(arguments.chapter)), stderr);
        return exit_chapter_fails;
    }
    if (refuse_if_errors(draft, arguments.json))
        return exit_chapter_fails;
    if (draft.is_modified())
        save(chapter, draft.bytes());

    if (arguments.json) {
        JsonWriter json;
        write_waves(json.begin_object().field("written", draft.is_modified()), *draft.result())
            .key("changes")
            .begin_list();
        for (const exchange::Change& change : imported.changes)
            json.begin_object()
                .field("kind", change.kind)
                .field("name", change.name)
                .field("new", change.is_new)
                .end_object();
        write_diagnostics(json.end_list(), imported.diagnostics);
        print(json.end_object().take_line());
        return exit_done;
    }
    print_diagnostics(imported.diagnostics, stderr);
    if (!draft.is_modified())
        print(fmt::format("{} has nothing new for {}.\n", in_quotes(arguments.file), in_quotes(arguments.chapter)));
    else
        print(fmt::format("Wrote {} to {}.\n{}", is_map ? "the map's objects" : waves_text(*draft.result()),
                          in_quotes(arguments.chapter), changes_text(imported.changes)));
    return exit_done;
}

int export_file(const ExchangeArguments& arguments) {
    const std::filesystem::path file = path_from_text(arguments.file);
    if (!has_ending(file, {".csv", ".tsv"}))
        throw WrongCall(fmt::format("the table's name must end with .csv or .tsv, and come after the chapter's: {}",
                                    in_quotes(arguments.file)));
    require_file_name(arguments.chapter);
    edit::ChapterLoad load(path_from_text(arguments.chapter), edit::disk_access());
    const Loaded loaded{{load.result}, load.result.diagnostics};
    if (refuse_if_errors(loaded, arguments.json))
        return exit_chapter_fails;
    check_output("export", arguments.file, loaded);
    save(file, exchange::export_table(*load.root, has_ending(file, {".tsv"}) ? '\t' : ','));
    if (arguments.json) {
        JsonWriter json;
        write_diagnostics(write_waves(json.begin_object().field("written", true), *load.result), loaded.diagnostics);
        print(json.end_object().take_line());
    } else {
        print_diagnostics(loaded.diagnostics, stderr);
        print(fmt::format("Wrote {} to {}.\n", waves_text(*load.result), in_quotes(arguments.file)));
    }
    return exit_done;
}

} // namespace spawnwell::cli
