#include "spawnwell/chapter/load.hpp"

#include "spawnwell/chapter/detail/check.hpp"
#include "spawnwell/chapter/detail/includes.hpp"
#include "spawnwell/chapter/detail/read.hpp"

#include <cstdio>
#include <cstdlib>

namespace spawnwell {

namespace {

using namespace detail;

struct Attempt {
    LoadResult result;
    // False for sound JSON that plainly is no chapter, such as a file of shared prefabs.
    bool may_be_chapter = true;
};

bool holds_schedule(const Node& root) {
    return std::any_of(root.members.begin(), root.members.end(), [](const Member& member) {
        const bool is_empty = member.value->is(Node::Kind::list) && member.value->members.empty();
        return (member.key == "spawners" || member.key == "waves") && !is_empty;
    });
}

bool misspells_schedule(const Diagnostic& diagnostic) {
    return diagnostic.code == Code::unknown_key &&
           (diagnostic.message.ends_with("\"spawners\"?") || diagnostic.message.ends_with("\"waves\"?"));
}

Attempt attempt(const std::filesystem::path& file, FileAccess access) {
    Document document;
    Report report;
    Reading reading{document, report};
    Includer includer(reading, std::move(access));
    Attempt done;
    LoadResult& result = done.result;
    const Node* root = includer.load(file);
    if (root != nullptr) {
        Chapter chapter = read_chapter(Object(reading, *root, Type::chapter));
        if (root->find("name") == nullptr)
            chapter.name = printable(path_text(file.stem()));
        chapter.sources = document.sources();
        check(chapter, report);
        if (report.error_count() == 0)
            result.chapter = std::move(chapter);
    }
    result.diagnostics = report.finish(document.sources().get());
    for (const Source& source : document.sources()->files)
        result.files.push_back(source.path);
    done.may_be_chapter =
        root == nullptr ? !includer.met_other_json()
                        : holds_schedule(*root) ||
                              std::any_of(result.diagnostics.begin(), result.diagnostics.end(), misspells_schedule);
    return done;
}

// Hidden files are left out: editors and macOS leave such copies beside the real ones.
std::vector<std::filesystem::path> json_files(const std::filesystem::path& folder, std::error_code& error) {
    std::vector<std::filesystem::path> files;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        const std::filesystem::path& path = entry->path();
        if (same_word(path_text(path.extension()), ".json") && !path_text(path.filename()).starts_with('.') &&
            !entry->is_directory(ignored))
            files.push_back(path);
    }
    std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) {
        return a.stem() != b.stem() ? natural_less(path_text(a.stem()), path_text(b.stem())) : a < b;
    });
    return files;
}

} // namespace

const Chapter& LoadResult::operator*() const {
    if (!chapter) {
        for (const Diagnostic& diagnostic : diagnostics)
            std::fputs(to_string(diagnostic).c_str(), stderr);
        std::fputs("spawnwell: a chapter that did not load was used; test the LoadResult first\n", stderr);
        std::abort();
    }
    return *chapter;
}

LoadResult load_chapter(const std::filesystem::path& file) {
    return attempt(file, disk_access()).result;
}

LoadResult parse_chapter(std::string_view bytes, const std::filesystem::path& file, const IncludeReader& read_include) {
    const auto read = [&](const std::filesystem::path& path, std::string& text) -> std::optional<Fault> {
        if (path == file) {
            text = bytes;
            return {};
        }
        auto included = read_include ? read_include(path.lexically_normal()) : std::nullopt;
        if (!included)
            return Fault{Code::unreadable, 0, "there is no such file"};
        text = std::move(*included);
        return {};
    };
    return attempt(file, {read, [](const std::filesystem::path& path) { return path.lexically_normal(); }}).result;
}

std::vector<LoadResult> load_chapters(const std::filesystem::path& file_or_folder) {
    std::vector<LoadResult> results;
    std::error_code error;
    if (!std::filesystem::is_directory(file_or_folder, error)) {
        results.push_back(load_chapter(file_or_folder));
        return results;
    }
    for (const std::filesystem::path& file : json_files(file_or_folder, error)) {
        if (Attempt done = attempt(file, disk_access()); done.may_be_chapter)
            results.push_back(std::move(done.result));
    }
    if (results.empty() || error) {
        Diagnostic diagnostic;
        diagnostic.code = Code::unreadable;
        diagnostic.file = path_text(file_or_folder);
        diagnostic.line = diagnostic.column = 1;
        diagnostic.message = error ? "the folder cannot be read: " + error.message()
                                   : "the folder has no chapter: no .json file in it holds a spawner or a wave";
        results.emplace_back().diagnostics.push_back(std::move(diagnostic));
    }
    return results;
}

std::vector<Diagnostic> check_chapter(const Chapter& chapter) {
    Report report;
    check(chapter, report);
    return report.finish(chapter.sources.get());
}

} // namespace spawnwell
