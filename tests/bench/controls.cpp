// Calls and draws whose cost could grow with the square of the chapter. One item is one point, spawner or spawn.

#include "bench/measure.hpp"
#include "spawnwell/spawnwell.hpp"

namespace spawnwell::bench {

namespace {

// So many copies of `text`, with each one's number in place of #.
std::string numbered_list(std::size_t size, const std::string& text) {
    std::string all;
    for (std::size_t i = 0; i < size; ++i) {
        for (const char letter : text)
            all += letter == '#' ? std::to_string(i) : std::string(1, letter);
        all += ',';
    }
    return all;
}

class Controlled {
protected:
    Controlled(std::size_t size, const std::string& text) : size_(size), director_(*parse_chapter(text), table_) {}

    // Each monster dies as it appears.
    void play(Time time) {
        for (const Event& event : director_.advance(time)) {
            if (const Spawn* spawn = event.spawn(); spawn != nullptr && kills_)
                director_.report_death(spawn->monster);
        }
    }

    std::size_t size_;
    bool kills_ = true;
    SlotTable table_;
    Scheduler director_;
};

// Each spawner waits for its own point, and the game switches them on one by one.
class SwitchedPoints : Controlled {
public:
    explicit SwitchedPoints(std::size_t size)
        : Controlled(size, R"({"prefabs": {"A": {}}, "points": {)" + numbered_list(size, R"("p#": {})") +
                               R"(}, "spawners": [)" +
                               numbered_list(size, R"({"prefab": "A", "count": 1, "at": "p#"})") + "]}") {}

    std::size_t run() {
        director_.restart();
        for (const bool on : {false, true}) {
            for (const Point& point : director_.chapter().points)
                director_.switch_point(point.name, on);
            play(std::chrono::seconds(1));
        }
        return size_;
    }
};

// The game rests one spawner in each frame, and then wakes one in each.
class RestedSpawners : Controlled {
public:
    explicit RestedSpawners(std::size_t size)
        : Controlled(size, R"({"prefabs": {"A": {}}, "spawners": [)" +
                               numbered_list(size, R"({"prefab": "A", "keep": 5, "countAll": true})") + "]}") {
        kills_ = false;
    }

    std::size_t run() {
        for (const bool resting : {true, false}) {
            for (std::size_t i = 0; i < size_; ++i) {
                director_.set_resting(SpawnerId(i), resting);
                director_.report_death(table_.handle_at(0));
                play(Time(16'667));
            }
        }
        return size_;
    }
};

// Every squad has the one prefab that has a cap, which each spawn fills.
class SquadsUnderOneCap : Controlled {
public:
    explicit SquadsUnderOneCap(std::size_t size)
        : Controlled(size, R"({"prefabs": {"A": {}, "Chief": {"maxAlive": 1}}, "squads": {)" +
                               numbered_list(size, R"("s#": ["A", "Chief"])") +
                               R"(}, "spawners": [{"keep": 2, "respawn": 0.001, "prefab": {)" +
                               numbered_list(size, R"("s#": 1)") + "}}]}") {}

    std::size_t run() {
        const std::int64_t before = director_.tally().spawned;
        play(std::chrono::milliseconds(size_));
        return static_cast<std::size_t>(director_.tally().spawned - before);
    }
};

const bool has_controls = [] {
    for (const std::size_t size : {1'000U, 10'000U}) {
        measure<SwitchedPoints>("controls", size, "points switched on", runs_for(100'000, size));
        measure<RestedSpawners>("controls", size, "resting countAll spawners", runs_for(100'000, size));
        measure<SquadsUnderOneCap>("controls", size, "squads that share a cap", runs_for(100'000, size));
    }
    return true;
}();

} // namespace

} // namespace spawnwell::bench
