#pragma once

#include "tools/edit/draft.hpp"

namespace spawnwell::edit {

struct Rewrite {
    std::filesystem::path file;
    std::string before;
    std::string after;
};

// What renaming an entry of `draft` takes in other files: the chapters that include it, in its folder and the folders
// just below, and their other includes. Nothing is changed. Throws Refusal if some chapter would gain an error.
std::vector<Rewrite> rewrites_for_rename(const Draft& draft, const KeyPath& path, std::string_view name);

// Writes each `after`, or with `is_undone` each `before`. Throws Refusal, with none written, if a file holds other
// bytes than it should by now. If one cannot be written, those before it are put back.
void write_rewrites(std::span<const Rewrite> rewrites, bool is_undone);

} // namespace spawnwell::edit
