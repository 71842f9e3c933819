#pragma once

#include "spawnwell/chapter/load.hpp"

#include <stdexcept>

// What libFuzzer runs, and the tests run again on the corpus. A target throws if a promise is broken.

namespace spawnwell::test {

// A chapter, and after a form feed the file "i.json" for it to include.
void fuzz_reader(std::string_view input);
// The same, and after a second form feed a script of edits.
void fuzz_edits(std::string_view input);
// A snapshot of tests/saved/chapter-v1.json or of variety.json. Its checksum is put right, so that the checks behind it
// are reached.
void fuzz_snapshots(std::string_view input);
// "csv", "tmx" or "tmj", a chapter, and the file to import into it, parted by form feeds.
void fuzz_imports(std::string_view input);

inline void require(bool holds, const char* promise) {
    if (!holds)
        throw std::logic_error(promise);
}

// Takes what stands before the next `end` off the front.
inline std::string_view take_part(std::string_view& input, char end) {
    const std::string_view part = input.substr(0, input.find(end));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return part;
}

inline IncludeReader only_include(std::string_view bytes) {
    return [bytes](const std::filesystem::path& path) {
        return path == "i.json" ? std::optional(std::string(bytes)) : std::nullopt;
    };
}

} // namespace spawnwell::test
