#include "support/catch.hpp"
#include "support/files.hpp"

#include <sstream>

namespace spawnwell::test {

namespace {

struct Layer {
    std::string_view folder;
    // How the includes that it may have begin, besides its own and the standard library's.
    std::vector<std::string_view> allowed;
};

// The first whose folder fits a file is its layer. docs/architecture.md has the same table.
const std::vector<Layer> layers{
    {"spawnwell/detail/", {}},
    {"spawnwell/pool",
     {"spawnwell/detail/assert.hpp", "spawnwell/detail/guard.hpp", "spawnwell/detail/hints.hpp",
      "spawnwell/detail/slab.hpp", "sanitizer/"}},
    {"spawnwell/chapter/detail/json/",
     {"spawnwell/detail/", "spawnwell/chapter/diagnostic.hpp", "spawnwell/chapter/units.hpp",
      "spawnwell/chapter/detail/report.hpp", "spawnwell/chapter/detail/keys.hpp", "nlohmann/", "sys/"}},
    {"spawnwell/chapter/detail/values/",
     {"spawnwell/detail/", "spawnwell/chapter/chapter.hpp", "spawnwell/chapter/detail/spawner_names.hpp"}},
    {"spawnwell/chapter/detail/read/",
     {"spawnwell/detail/", "spawnwell/chapter/chapter.hpp", "spawnwell/chapter/load.hpp",
      "spawnwell/chapter/detail/json/", "spawnwell/chapter/detail/keys.hpp"}},
    {"spawnwell/chapter/detail/check/",
     {"spawnwell/detail/", "spawnwell/chapter/detail/values/", "spawnwell/chapter/detail/keys.hpp",
      "spawnwell/chapter/detail/report.hpp", "spawnwell/chapter/detail/spawner_names.hpp"}},
    {"spawnwell/chapter/", {"spawnwell/detail/", "spawnwell/pool/options.hpp", "sys/"}},
    {"spawnwell/spawn/detail/plan/",
     {"spawnwell/detail/", "spawnwell/pool/", "spawnwell/chapter/", "spawnwell/spawn/stats.hpp",
      "spawnwell/spawn/traits.hpp"}},
    {"spawnwell/spawn/", {"spawnwell/detail/", "spawnwell/pool/", "spawnwell/chapter/"}},
    {"spawnwell/spawnwell.hpp", {"spawnwell/pool", "spawnwell/chapter/", "spawnwell/spawn/"}},
    {"capi/", {"spawnwell/spawnwell.hpp", "spawnwell/detail/"}},
    {"tools/internals/", {"spawnwell/"}},
    {"tools/edit/", {"spawnwell/chapter/", "tools/internals/", "nlohmann/", "fmt/", "sys/"}},
    {"tools/exchange/", {"spawnwell/chapter/", "tools/internals/", "tools/edit/", "fmt/"}},
    {"tools/sim/", {"spawnwell/", "tools/internals/", "fmt/"}},
    {"tools/analysis/", {"spawnwell/chapter/", "tools/internals/", "tools/sim/"}},
    {"gui/editor/", {"gui/", "spawnwell/", "tools/", "SFML/", "imgui", "fmt/"}},
    {"gui/demo/", {"gui/common/", "spawnwell/", "tools/internals/", "tools/sim/", "SFML/", "fmt/"}},
    {"gui/common/", {"spawnwell/", "tools/internals/", "tools/sim/", "SFML/", "imgui", "fontconfig/", "fmt/", "sys/"}},
    {"cli/",
     {"spawnwell/", "tools/", "gui/demo/demo.hpp", "gui/common/display.hpp", "gui/editor/editor.hpp", "CLI/", "fmt/",
      "mach-o/"}},
};

bool may_see_internals(std::string_view file) {
    return file.starts_with("spawnwell/") || file.starts_with("capi/") || file.starts_with("tools/internals/");
}

bool may_include(const std::string& file, const std::string& included) {
    const auto layer =
        std::find_if(layers.begin(), layers.end(), [&](const Layer& one) { return file.starts_with(one.folder); });
    if (layer == layers.end() || (included.starts_with("nlohmann/") && !file.ends_with(".cpp")))
        return false;
    if (included.find("/detail/") != std::string::npos && !may_see_internals(file))
        return false;
    // None of the scheduler's parts knows the Engine.
    if (included.ends_with("/engine.hpp"))
        return file.starts_with("spawnwell/spawn/detail/engine") ||
               file.starts_with("spawnwell/spawn/detail/world/world") || file == "spawnwell/spawn/scheduler.cpp" ||
               file == "spawnwell/spawn/monster_spawn.cpp" || file == "capi/game.hpp";
    const bool is_standard = included.find_first_of("./") == std::string::npos;
    const bool is_system = included.find('/') == std::string::npos && !included.starts_with("imgui") &&
                           !file.starts_with("spawnwell/pool") && !file.starts_with("spawnwell/detail/");
    return is_standard || is_system || included.starts_with(layer->folder) ||
           std::any_of(layer->allowed.begin(), layer->allowed.end(),
                       [&](std::string_view start) { return included.starts_with(start); });
}

} // namespace

TEST_CASE("Includes point one way") {
    CHECK_FALSE(may_include("spawnwell/chapter/load.cpp", "spawnwell/spawn/event.hpp"));
    CHECK_FALSE(may_include("spawnwell/chapter/load.hpp", "nlohmann/json.hpp"));
    CHECK_FALSE(may_include("spawnwell/chapter/detail/check/check.cpp", "spawnwell/chapter/detail/read/read.hpp"));
    CHECK_FALSE(may_include("tools/edit/draft.cpp", "imgui.h"));
    CHECK_FALSE(may_include("cli/run.cpp", "spawnwell/detail/text.hpp"));
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "src")) {
        const std::string file = entry.path().lexically_relative(root / "src").generic_string();
        std::istringstream lines(file.ends_with("pp") ? read_file(entry.path()) : "");
        for (std::string line; std::getline(lines, line);) {
            INFO(file << ": " << line);
            if (line.find("detail::") != std::string::npos)
                CHECK(may_see_internals(file));
            if (!line.starts_with("#include "))
                continue;
            CHECK(may_include(file, line.substr(10, line.find_first_of("\">", 10) - 10)));
            ++count;
        }
    }
    CHECK(count > 300);
}

} // namespace spawnwell::test
