// Checks the golden hashes with no test framework, for a platform where that would take long to build.
// Run it from the top of the checkout.

#include "spawnwell/spawnwell.hpp"
#include "tools/sim/simulation.hpp"

#include <cstdio>
#include <fstream>

int main() { // NOLINT(bugprone-exception-escape)
    using namespace spawnwell;
    std::ifstream file("tests/sim/golden.json");
    const std::string golden(std::istreambuf_iterator<char>(file), {});
    int failures = 0;
    for (const char* folder : {"data/chapters", "data/examples"}) {
        for (const LoadResult& chapter : load_chapters(folder)) {
            EventHash hash;
            const SlotTable* table = nullptr;
            sim::Simulation simulation(*chapter, {}, [&](const Event& event) { hash.add(event, *table); });
            table = &simulation.scheduler().table();
            simulation.run_until(std::chrono::seconds(120) + Time(1));
            const std::string name = chapter.files.front().lexically_relative("data").generic_string();
            const bool holds = JsonData(golden)[name].text() == hash.text();
            std::printf("%s %s its golden hash\n", name.c_str(), holds ? "has" : "DOES NOT HAVE");
            failures += holds ? 0 : 1;
        }
    }
    return failures;
}
