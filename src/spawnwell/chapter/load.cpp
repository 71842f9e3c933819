#include "spawnwell/chapter/load.hpp"

#include "spawnwell/chapter/detail/chapter_load.hpp"
#include "spawnwell/chapter/detail/check/check.hpp"

#include <cstdio>
#include <cstdlib>

namespace spawnwell {

using namespace detail;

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
    return std::move(ChapterLoad(file, disk_access()).result);
}

LoadResult parse_chapter(std::string_view bytes, const std::filesystem::path& file, const IncludeReader& read_include) {
    return std::move(ChapterLoad(file, with_file(memory_access(read_include), file, bytes)).result);
}

std::vector<LoadResult> load_chapters(const std::filesystem::path& file_or_folder) {
    std::vector<LoadResult> results;
    std::error_code error;
    if (!std::filesystem::is_directory(file_or_folder, error)) {
        results.push_back(load_chapter(file_or_folder));
        return results;
    }
    for (const std::filesystem::path& file : json_files(file_or_folder, error)) {
        if (ChapterLoad done(file, disk_access()); done.may_be_chapter)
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
