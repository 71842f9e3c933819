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
    {"spawnwell/pool", {"sanitizer/"}},
    {"spawnwell/chapter/edit/", {"spawnwell/chapter/", "nlohmann/", "sys/"}},
    {"spawnwell/chapter/", {"spawnwell/pool/options.hpp", "nlohmann/", "sys/"}},
    {"spawnwell/spawn/", {"spawnwell/pool/", "spawnwell/chapter/"}},
    {"spawnwell/spawnwell.hpp", {"spawnwell/pool", "spawnwell/chapter/", "spawnwell/spawn/"}},
    {"spawnwell/sim/", {"spawnwell/pool/", "spawnwell/chapter/", "spawnwell/spawn/"}},
    {"spawnwell/analysis/", {"spawnwell/chapter/", "spawnwell/sim/"}},
    {"capi/", {"spawnwell/spawnwell.hpp", "spawnwell/chapter/", "spawnwell/spawn/"}},
    {"gui/editor/", {"gui/", "spawnwell/", "SFML/", "imgui", "fmt/"}},
    {"gui/demo/", {"gui/common/", "spawnwell/", "SFML/", "fmt/"}},
    {"gui/common/", {"spawnwell/", "SFML/", "imgui", "fontconfig/", "fmt/", "sys/"}},
    {"cli/",
     {"spawnwell/", "gui/demo/demo.hpp", "mach-o/", "gui/common/display.hpp", "gui/editor/editor.hpp", "CLI/", "fmt/"}},
};

bool may_include(const std::string& file, const std::string& included) {
    const auto layer =
        std::find_if(layers.begin(), layers.end(), [&](const Layer& one) { return file.starts_with(one.folder); });
    if (layer == layers.end() || (included.starts_with("nlohmann/") && !file.ends_with(".cpp")))
        return false;
    const auto is_let_in = [&](std::string_view inner) {
        return !included.starts_with(inner) || file.starts_with(inner) || file.starts_with("cli/") ||
               file.starts_with("gui/editor/");
    };
    if (!is_let_in("spawnwell/chapter/edit/") || !is_let_in("gui/editor/"))
        return false;
    const bool is_standard = included.find_first_of("./") == std::string::npos;
    const bool is_system = included.find('/') == std::string::npos && !included.starts_with("imgui") &&
                           !file.starts_with("spawnwell/pool");
    return is_standard || is_system || included.starts_with(layer->folder) ||
           std::any_of(layer->allowed.begin(), layer->allowed.end(),
                       [&](std::string_view start) { return included.starts_with(start); });
}

} // namespace

TEST_CASE("Includes point one way") {
    CHECK_FALSE(may_include("spawnwell/chapter/load.cpp", "spawnwell/spawn/event.hpp"));
    CHECK_FALSE(may_include("spawnwell/chapter/load.hpp", "nlohmann/json.hpp"));
    CHECK_FALSE(may_include("spawnwell/chapter/edit/draft.cpp", "imgui.h"));
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "src")) {
        const std::string file = entry.path().lexically_relative(root / "src").generic_string();
        std::istringstream lines(file.ends_with("pp") ? read_file(entry.path()) : "");
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("#include "))
                continue;
            INFO(file << ": " << line);
            CHECK(may_include(file, line.substr(10, line.find_first_of("\">", 10) - 10)));
            ++count;
        }
    }
    CHECK(count > 300);
}

} // namespace spawnwell::test
