#pragma once

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include <nlohmann/json.hpp>

namespace spawnwell::test {

// A scratch folder in which the program is called.
struct Workplace : Scratch {
    [[nodiscard]] Finished run(const std::string& command) const {
        return shell("cd '" + path.string() + "'\n" + command);
    }
    [[nodiscard]] Finished call(const std::string& arguments) const { return run("spawnwell " + arguments); }
    [[nodiscard]] nlohmann::json ask(const std::string& arguments) const {
        return nlohmann::json::parse(call(arguments + " --json").out);
    }
    [[nodiscard]] std::string read(const std::string& name) const { return read_file(path / name); }
};

} // namespace spawnwell::test
