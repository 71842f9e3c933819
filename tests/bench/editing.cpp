#include "bench/measure.hpp"
#include "tools/analysis/charts.hpp"
#include "tools/edit/draft.hpp"

namespace spawnwell::bench {

namespace {

using detail::join;

// 140 waves that all fit into the hour that a run lasts, with some 20 monsters from each spawner.
std::string long_chapter(std::size_t spawners) {
    constexpr std::size_t wave_count = 140;
    std::string text = R"({"prefabs": {"A": {"stats": {"hp": [10, 20]}, "lifetime": [2, 5], "onDeath": {"B": 2}},
        "B": {"stats": {"hp": 5}, "lifetime": [1, 2]}}, "poolSize": 200, "points": {"p": {"radius": 50}}, "waves": [)";
    for (std::size_t wave = 0; wave < wave_count; ++wave) {
        text += join("\n  {\"name\": \"wave ", wave, R"(", "delay": 1, "spawners": [)");
        for (std::size_t i = 0; wave + i * wave_count < spawners; ++i) {
            text += join("\n    {\"name\": \"s", i,
                         R"(", "prefab": {"A": 1, "B": 1}, "count": 10, "every": 0.4, "at": "p")",
                         i > 3 ? join(R"(, "afterSpawned": "s)", i - 4, "\"},") : "},");
        }
        text += "]},";
    }
    return text + "]}";
}

// What `spawnwell run` does, without its printing.
struct Run {
    explicit Run(std::size_t spawners) : text(long_chapter(spawners)) {}

    [[nodiscard]] std::size_t run() const {
        if (sim::play(*parse_chapter(text), std::chrono::hours(1)).ending != sim::Ending::finished)
            throw std::logic_error("the chapter must play to its end");
        return 1;
    }

    std::string text;
};

// The editor's path from a keystroke to its charts. The window's thread does only the part before `job`.
struct Edit {
    Edit(std::size_t spawners, bool with_charts)
        : draft("long.json", long_chapter(spawners)), has_charts(with_charts) {}

    std::size_t run() {
        draft.set({"waves", 70, "spawners", 3, "count"}, join(10 + ++edits % 2));
        const auto job = analysis::Charts::job(std::make_shared<const LoadResult>(draft.result()), {});
        return !has_charts || job(false).run.report.ending == sim::Ending::finished ? 1 : 0;
    }

    edit::Draft draft;
    bool has_charts;
    int edits = 0;
};

const bool registered = [] {
    measure<Run>("edit", 1'000, "one run", 10);
    measure<Edit>("edit", 1'000, "edit and graphs", 10, true);
    measure<Edit>("edit", 1'000, "the window's part", 10, false);
    return true;
}();

} // namespace

} // namespace spawnwell::bench
