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

std::vector<Diagnostic> check_chapter(const Chapter& chapter) {
    Report report;
    check(chapter, report);
    return report.finish(chapter.sources.get());
}

} // namespace spawnwell
