#pragma once

#include "tools/edit/draft.hpp"
#include "tools/exchange/columns.hpp"

// Waves to and from tables, and points from maps.

namespace spawnwell::exchange {

struct Change {
    // "prefab", "stat", "point" or "lane".
    std::string_view kind;
    std::string name;
    // Otherwise it was moved.
    bool is_new = true;
};

struct Imported {
    std::vector<Change> changes = {};
    // Of the imported file, and then of the chapter. With an error among them, the draft is not to be saved.
    std::vector<Diagnostic> diagnostics = {};
};

// Each takes the bytes of `file`, and a draft that has a root.

// Replaces the waves, and adds what they lack. Throws edit::Refusal for a mapping that leads to no key.
Imported import_table(edit::Draft& draft, const std::filesystem::path& file, std::string bytes,
                      const Mapping& mapping = {});
Imported import_map(edit::Draft& draft, const std::filesystem::path& file, std::string bytes);

// The bytes of a table of a chapter's waves.
std::string export_table(const edit::Node& root, char separator = ',');

} // namespace spawnwell::exchange
