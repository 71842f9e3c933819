#pragma once

#include "spawnwell/chapter/detail/read/file_kind.hpp"
#include "spawnwell/chapter/detail/read/includes.hpp"
#include "spawnwell/chapter/load.hpp"

namespace spawnwell::detail {

// One reading of a chapter, with the nodes that it was read from.
struct ChapterLoad {
    ChapterLoad(const std::filesystem::path& file, FileAccess access);

    Document document;
    // With its includes merged and its prefabs extended. Null if some file could not be parsed.
    const Node* root = nullptr;
    LoadResult result;
    FileKind kind = FileKind::ours;
    // False for a file that a folder passes over: one that is not ours, or only a part, such as shared prefabs.
    bool may_be_chapter = true;
};

// A folder's .json files in natural order. Hidden ones are left out: editors and macOS leave such copies.
std::vector<std::filesystem::path> json_files(const std::filesystem::path& folder, std::error_code& error);

} // namespace spawnwell::detail
