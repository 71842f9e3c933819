// C can do all that a Scheduler can, and C# all that C can.

#include "support/catch.hpp"
#include "support/files.hpp"

#include <set>
#include <sstream>

namespace spawnwell::test {

namespace {

std::string sources_in(const std::string& folder, std::string_view extension, std::string_view but = {}) {
    std::string all;
    for (const auto& entry : std::filesystem::directory_iterator(root / folder)) {
        if (entry.path().extension() == extension && entry.path().stem() != but)
            all += read_file(entry.path());
    }
    return all;
}

// The name before the first bracket of each line that has this indent and is no comment.
std::set<std::string> declared_in(const std::string& text, std::size_t indent) {
    std::set<std::string> names;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t bracket = line.find('(');
        if (bracket == std::string::npos || line.find_first_not_of(' ') != indent || line[indent] == '/' ||
            line[indent] == '#')
            continue;
        const std::size_t start = line.find_last_of(" &*", bracket) + 1;
        if (line[start] >= 'a' && line[start] <= 'z')
            names.insert(line.substr(start, bracket - start));
    }
    return names;
}

} // namespace

TEST_CASE("The C interface uses each public call of a Scheduler") {
    const std::string header = read_file(root / "src/spawnwell/spawn/scheduler.hpp");
    const std::size_t start = header.find("class Scheduler {");
    std::set<std::string> calls = declared_in(header.substr(start, header.find("protected:", start) - start), 4);
    CHECK((calls.size() > 50 && calls.contains("advance") && calls.contains("trait") &&
           calls.contains("for_each_monster")));
    calls.erase("operator=");
    calls.erase("std::function<void");
    const std::string capi = sources_in("src/capi", ".cpp");
    for (const std::string& call : calls) {
        INFO(call);
        const auto has = [&](std::string before, std::string_view after) {
            return capi.find(before.append(call).append(after)) != std::string::npos;
        };
        CHECK((has("scheduler.", "(") || has("own.", "(") || has("&Scheduler::", ")")));
    }
}

TEST_CASE("The C# binding uses each function of the C interface") {
    std::set<std::string> functions = declared_in(read_file(root / "src/capi/spawnwell.h"), 0);
    CHECK(functions.size() > 60);
    // C# has defaults of its own, and the rest are special cases of other calls.
    for (const char* spared : {"spawnwell_default_options", "spawnwell_default_pool_options", "spawnwell_find_stat",
                               "spawnwell_prefab_name", "spawnwell_report_death_keeping_body"})
        functions.erase(spared);
    std::erase_if(functions, [](const std::string& name) {
        return !name.starts_with("spawnwell_") || name == "spawnwell_result_text";
    });
    const std::string binding = sources_in("src/unity/Runtime/Core", ".cs", "Native");
    for (const std::string& function : functions)
        CHECK_CONTAINS(binding, function + "(");
}

} // namespace spawnwell::test
