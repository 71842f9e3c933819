#include "fuzz/targets.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace spawnwell::test {

TEST_CASE("The fuzz targets keep their promises on their corpus") {
    const auto [name, target] = GENERATE(std::pair("reader", &fuzz_reader), std::pair("edits", &fuzz_edits),
                                         std::pair("snapshots", &fuzz_snapshots), std::pair("imports", &fuzz_imports));
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(root / "tests/fuzz/corpus" / name)) {
        INFO(entry.path());
        CHECK_NOTHROW(target(read_file(entry.path())));
        ++count;
    }
    CHECK(count > 3);
}

} // namespace spawnwell::test
