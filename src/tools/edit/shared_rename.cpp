#include "tools/edit/shared_rename.hpp"

#include "tools/edit/output_file.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

#include <set>

namespace spawnwell::edit {

namespace {

std::vector<std::filesystem::path> files_around(const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    std::error_code error;
    std::vector<std::filesystem::path> files = json_files(folder, error);
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code no_folder;
        for (std::filesystem::path& below : json_files(entry->path(), no_folder))
            files.push_back(std::move(below));
    }
    return files;
}

std::ptrdiff_t errors_in(const LoadResult& result) {
    return std::count_if(result.diagnostics.begin(), result.diagnostics.end(),
                         [](const Diagnostic& found) { return found.severity == Severity::error; });
}

// By the files' real paths.
using Contents = std::map<std::filesystem::path, std::string>;

FileAccess access_with(const Contents& contents) {
    FileAccess access = disk_access();
    access.read = [&contents](const std::filesystem::path& path, std::string& bytes) {
        const auto found = contents.find(disk_access().identify(path));
        if (found == contents.end())
            return read_bytes(path, bytes);
        bytes = found->second;
        return decltype(read_bytes(path, bytes))();
    };
    return access;
}

} // namespace

std::vector<Rewrite> rewrites_for_rename(const Draft& draft, const KeyPath& path, std::string_view name) {
    Draft renamed = draft.trial();
    renamed.rename(path, name);
    if (!shape_at(parent_of(path)).defines_names() || renamed.text() == draft.text())
        return {};
    const auto identify = disk_access().identify;
    const std::filesystem::path own = identify(draft.file());
    const Contents before{{own, draft.bytes()}};
    Contents after{{own, renamed.bytes()}};

    std::vector<std::pair<std::filesystem::path, std::ptrdiff_t>> chapters;
    std::set<std::filesystem::path> related;
    for (const std::filesystem::path& file : files_around(draft.file())) {
        const ChapterLoad load(file, access_with(before));
        const std::vector<std::filesystem::path>& parts = load.result.files;
        if (load.may_be_chapter)
            chapters.emplace_back(file, errors_in(load.result));
        if (std::any_of(parts.begin() + 1, parts.end(), [&](const auto& part) { return identify(part) == own; }))
            std::transform(parts.begin(), parts.end(), std::inserter(related, related.end()), identify);
    }
    related.erase(own);
    for (const std::filesystem::path& included : draft.result().files)
        related.erase(identify(included));

    std::vector<Rewrite> rewrites;
    for (const std::filesystem::path& file : related) {
        Draft other(file);
        std::string old_bytes = other.bytes();
        other.rename_as_written(shape_at(path).key->names, path.back().key, name);
        if (other.is_modified())
            rewrites.push_back({file, std::move(old_bytes), after[file] = other.bytes()});
    }
    for (const auto& [file, errors] : related.empty() ? decltype(chapters)() : chapters) {
        if (const ChapterLoad load(file, access_with(after)); errors_in(load.result) > errors)
            throw Refusal(fmt::format("renaming {} to {} would leave errors in {}", in_quotes(path.back().key),
                                      in_quotes(name), in_quotes(path_text(file.filename()))));
    }
    return rewrites;
}

void write_rewrites(std::span<const Rewrite> rewrites, bool is_undone) {
    for (const Rewrite& one : rewrites) {
        if (std::string bytes; read_bytes(one.file, bytes) || bytes != (is_undone ? one.after : one.before))
            throw Refusal(fmt::format("{} has changed on the disk, so no file was written",
                                      in_quotes(path_text(one.file.filename()))));
    }
    std::size_t done = 0;
    try {
        for (; done < rewrites.size(); ++done)
            write_file(rewrites[done].file, is_undone ? rewrites[done].before : rewrites[done].after);
    } catch (const std::runtime_error&) {
        for (const Rewrite& one : rewrites.first(done))
            write_file(one.file, is_undone ? one.after : one.before);
        throw;
    }
}

} // namespace spawnwell::edit
