#pragma once

#include "tools/exchange/imported.hpp"

namespace spawnwell::gui {

// An import that waits for the designer's consent. It has no window.
struct ImportRequest {
    // It starts with the options that the chapter remembers for the file, or for that sheet of it.
    static ImportRequest for_file(const edit::Draft& draft, const std::filesystem::path& file, std::size_t wave,
                                  const std::string& sheet = {});
    // The text has a header.
    static ImportRequest for_pasted(std::string text, std::size_t wave);

    [[nodiscard]] bool is_of_all_sources() const { return source.file.empty(); }

    // Works out `preview`, `change_lines` and `stages` on a copy of the draft.
    void try_on(const edit::Draft& draft);
    // Tells what it has done, or throws edit::Refusal. With a place in a list, a table joins that list.
    std::string apply(edit::Draft& draft, const std::optional<edit::KeyPath>& insert_at = {}) const;

    // With no file, it stands for all that the chapter remembers.
    exchange::ImportSource source = {};
    std::optional<std::string> pasted = {};
    // Where a table's waves go unless they replace all.
    std::size_t wave = 0;

    exchange::Imported preview = {};
    std::vector<std::string> change_lines = {};
    // The values in the columns of `source.where`.
    std::vector<std::vector<std::string>> stages = {};
    // The session's revision that the preview is of. Empty once an option has changed.
    std::optional<std::uint64_t> previewed = {};
};

} // namespace spawnwell::gui
