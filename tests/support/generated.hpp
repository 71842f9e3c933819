#pragma once

#include "support/catch.hpp"
#include "support/generator.hpp"
#include "support/stage.hpp"

namespace spawnwell::test {

// SPAWNWELL_CHAPTERS says how many chapters to generate; their seeds are 0, 1, 2 and so on.
// Calls `test(keys, chapter, seed)` for those that have no error.
template <class Test>
void for_sound_chapters(Flavour flavour, Test test) {
    const char* wanted = std::getenv("SPAWNWELL_CHAPTERS");
    const std::uint64_t count = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 1500;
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
