#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include "spawnwell/spawn/event_hash.hpp"

#include <nlohmann/json.hpp>

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

// As `spawnwell run --seconds 120` plays it.
std::string hash_in_frames(const Chapter& chapter, const std::function<Time()>& frame, std::uint64_t seed = 1) {
    EventHash hash;
    const SlotTable* table = nullptr;
    sim::Simulation simulation(chapter, {.seed = seed}, [&](const Event& event) { hash.add(event, *table); });
    table = &simulation.scheduler().table();
    for (Time now{}; now <= 120s;)
        simulation.run_until(now = std::min<Time>(now + frame(), 120s + 1us));
    return hash.text();
}

} // namespace

TEST_CASE("Each shipped chapter has its golden hash, however time is sliced into frames") {
    const auto golden = nlohmann::json::parse(read_file(root / "tests/sim/golden.json"));
    const std::string name = GENERATE(from_range(shipped_chapters()));
    INFO(name);
    const Chapter chapter = *load_chapter(root / "data" / name);
    const std::string expected = golden.value(name, "none");
    for (const Time frame : {Time(1ms), Time(16700us), Time(1s)})
        CHECK(hash_in_frames(chapter, [frame] { return frame; }) == expected);
    detail::Random random(5);
    CHECK(hash_in_frames(chapter, [&] { return Time(random.below(200'000)); }) == expected);
    CHECK(hash_in_frames(
              chapter, [] { return 1h; }, 2) != expected);
}

TEST_CASE("The hash covers positions") {
    const auto hash_at = [](const std::string& x) {
        return hash_in_frames(chapter_of("'prefabs': {'A': {}}, 'points': {'p': {'position': [" + x +
                                         ", 0]}}, 'spawners': [{'prefab': 'A', 'count': 1, 'at': 'p'}]"),
                              [] { return 1h; });
    };
    CHECK(hash_at("1") != hash_at("1.0000001"));
}

} // namespace spawnwell::test
