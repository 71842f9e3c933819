#pragma once

#include "support/catch.hpp"
#include "support/generator.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

// How many chapters to generate. Their seeds are 0, 1, 2 and so on.
inline std::uint64_t chapters_to_generate() {
    const char* wanted = std::getenv("SPAWNWELL_CHAPTERS");
    return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 1500;
}

// Calls `test(keys, chapter, seed)` for those that have no error.
template <class Test>
void for_sound_chapters(Flavour flavour, Test test) {
    const std::uint64_t count = chapters_to_generate();
    std::uint64_t sound = 0;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        const std::string keys = generate_chapter(seed, flavour);
        if (const LoadResult chapter = parse_chapter(json_of(keys))) {
            INFO("seed " << seed << ": " << json_of(keys));
            test(keys, *chapter, seed);
            ++sound;
        }
    }
    CHECK(sound > count / 4);
}

} // namespace spawnwell::test
