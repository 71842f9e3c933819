#include "bench/work.hpp"
#include "spawnwell/detail/text.hpp"
#include "spawnwell/spawnwell.hpp"

#include <nlohmann/json.hpp>

#include <queue>

namespace spawnwell::bench {

namespace {

using detail::join;

constexpr std::size_t deaths_in_a_run = 100'000;

struct Monster : Poolable {
    std::array<float, 12> fields{};
};

// A monster dies at random, and a frame of its own brings the leave and the next spawn.
class Turnover {
public:
    Turnover(std::size_t /*size*/, const std::string& json) : director_(*parse_chapter(json), pools_) {
        for (const Event& event : director_.advance(std::chrono::seconds(1))) {
            if (event.spawn() != nullptr)
                living_.emplace_back(event.spawn()->monster);
        }
        order_ = shuffled(living_.size(), deaths_in_a_run);
    }

    std::size_t run() {
        std::size_t spawns = 0;
        for (std::size_t i = 0; i < deaths_in_a_run; ++i, ++next_) {
            Handle<Monster>& monster = living_[order_[next_ % order_.size()]];
            director_.report_death(monster);
            for (const Event& event : director_.advance(Time(10))) {
                if (const Spawn* spawn = event.spawn()) {
                    pools_[monster = spawn->monster].fields[0] = static_cast<float>(spawn->stats[hp_]);
                    ++spawns;
                }
            }
        }
        return spawns == deaths_in_a_run ? spawns : throw std::logic_error("a death did not bring one spawn");
    }

private:
    PoolManager<Monster> pools_;
    Director<Monster> director_;
    StatId hp_ = director_.stat("hp");
    std::vector<Handle<Monster>> living_;
    std::vector<std::uint32_t> order_;
    std::size_t next_ = 0;
};

// The least that a hand-made spawner does: a queue of times, and the heap.
class HandMade {
public:
    explicit HandMade(std::size_t size) : size_(size) {
        for (std::size_t i = 0; i < size; ++i)
            add(0);
    }
    HandMade(const HandMade&) = delete;
    HandMade& operator=(const HandMade&) = delete;
    ~HandMade() {
        while (!queue_.empty())
            remove();
    }

    std::size_t run() {
        for (std::size_t i = 0; i < deaths_in_a_run; ++i)
            add(remove());
        return deaths_in_a_run;
    }

private:
    struct Entry {
        std::uint64_t time;
        Monster* monster;
        bool operator<(const Entry& other) const { return time > other.time; }
    };

    void add(std::uint64_t now) { queue_.push({now + (random_.next() >> 44U) * size_, new Monster}); }

    std::uint64_t remove() {
        const Entry first = queue_.top();
        queue_.pop();
        delete first.monster;
        return first.time;
    }

    std::priority_queue<Entry> queue_;
    Random random_{1};
    std::size_t size_;
};

std::string chapter_with(std::size_t pool, const std::string& spawners, const std::string& more = "") {
    return join(
        R"({"prefabs": {"A": {"stats": {"hp": 100}}, "B": {"extends": "A", "linger": 1, "cost": 2}}, "poolSize": )",
        pool, R"(, "pools": {"B": 1}, )", more, R"("spawners": [)", spawners, "]}");
}

std::string repeated(const std::string& text, std::size_t times) {
    std::string all = text;
    while (--times > 0)
        all += ",\n" + text;
    return all;
}

// 10,000 living monsters are spawned, saved, or restored.
class Crowd {
public:
    enum class Work : std::uint8_t { spawn, save, restore };

    Crowd(std::size_t size, Work work)
        : director_(*parse_chapter(chapter_with(size, join(R"({"prefab": "A", "count": )", size, "}"))), pools_),
          work_(work) {
        director_.save(empty_);
        spawn();
        director_.save(bytes_);
    }

    // Between runs, and not timed.
    void prepare() {
        if (work_ == Work::spawn)
            restore(empty_);
    }

    std::size_t run() {
        if (work_ == Work::spawn)
            spawn();
        else if (work_ == Work::save)
            director_.save(bytes_);
        else
            restore(bytes_);
        return static_cast<std::size_t>(director_.tally().alive);
    }

    [[nodiscard]] double overhead() const {
        return static_cast<double>(bytes_.size()) / static_cast<double>(director_.tally().alive);
    }

private:
    void spawn() {
        for (const Event& event : director_.advance(Time(1)))
            benchmark::DoNotOptimize(&event);
    }

    void restore(const std::vector<std::byte>& bytes) {
        if (director_.restore(bytes) != Restored::done)
            throw std::logic_error("the snapshot was refused");
    }

    PoolManager<Monster> pools_;
    Director<Monster> director_;
    Work work_;
    std::vector<std::byte> empty_;
    std::vector<std::byte> bytes_;
};

struct Check {
    explicit Check(std::size_t spawners) : size(spawners) {
        std::string waves;
        for (std::size_t wave = 0; wave < spawners / 10; ++wave) {
            waves +=
                join(wave > 0 ? ",\n" : "", R"({"name": "wave )", wave, R"(", "delay": 2, "spawners": [)",
                     R"({"name": "first", "prefab": "A", "keep": 3, "count": 9, "respawn": [0, 2]},)",
                     repeated(R"({"prefab": "A", "count": 12, "batch": 3, "every": 1.5, "afterSpawned": "first"})", 9),
                     "]}");
        }
        text = chapter_with(20, "", join(R"("maxAlive": 20, "waves": [)", waves, "], "));
    }

    [[nodiscard]] std::size_t run() const {
        return parse_chapter(text) ? size : throw std::logic_error("the chapter has errors");
    }

    std::size_t size;
    std::string text;
};

struct Parse : Check {
    using Check::Check;
    [[nodiscard]] std::size_t run() const { return nlohmann::json::parse(text).empty() ? 0 : size; }
};

const bool registered = [] {
    const auto keeping = [](std::size_t size, const std::string& more = "") {
        return join(R"({"prefab": "A", "keep": )", size, more, "}");
    };
    for (const std::size_t size : {1'000U, 1'000'000U}) {
        measure<Turnover>("spawn", size, "Director", 3, chapter_with(size, keeping(size)));
        measure<HandMade>("spawn", size, "priority_queue and new", 3);
    }

    const std::string settings =
        R"("variables": {"v": {"default": 1, "min": 1, "max": 4}}, "points": {"ring": {"radius": 9, "innerRadius": 5}}, )";
    const std::string scaled =
        R"(, "at": "ring", "scale": {"keep": {"start": 1, "add": 1, "perVariable": "v"}, "stats": {"hp": {"start": 1, "times": 2, "limit": 9}}})";
    const std::string idle = join(
        R"({"prefab": "B", "budget": 9, "afterSignal": "go", "untilSignal": "stop", "ignoreCap": true)", scaled, "}");
    measure<Turnover>("spawn", 1000, "Director beside scaling", 3,
                      chapter_with(1000, keeping(1000) + "," + repeated(idle, 20), settings));
    measure<Turnover>("spawn", 1000, "Director with scaling", 3, chapter_with(1000, keeping(1000, scaled), settings));

    for (const std::size_t size : {10U, 10'000U}) {
        const std::string cap = R"("maxAlive": 100, )";
        measure<Turnover>(
            "cap", size, "batches", 3,
            chapter_with(100, repeated(R"({"prefab": "A", "count": "endless", "every": 0.000001})", size), cap));
        measure<Turnover>("cap", size, "keeps", 3, chapter_with(100, repeated(keeping(11), size), cap));
    }
    measure<Crowd>("snapshot", 10'000, "spawning", 30, Crowd::Work::spawn);
    measure<Crowd>("snapshot", 10'000, "saving", 30, Crowd::Work::save);
    measure<Crowd>("snapshot", 10'000, "restoring", 30, Crowd::Work::restore);
    for (const std::size_t size : {1'000U, 100'000U}) {
        measure<Check>("check", size, "Spawnwell", runs_for(20'000, size));
        measure<Parse>("check", size, "nlohmann parse", runs_for(20'000, size));
    }
    return true;
}();

} // namespace

} // namespace spawnwell::bench
