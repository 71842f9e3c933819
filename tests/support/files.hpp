#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace spawnwell::test {

inline const std::filesystem::path root = u8"" SPAWNWELL_ROOT;

std::string read_file(const std::filesystem::path& file);

// Every chapter in `data`, relative to it.
std::vector<std::string> shipped_chapters();

// A folder that is removed with all in it.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    // Gives the file's path.
    std::string write(const std::string& name, std::string_view bytes);
    std::string operator/(const std::string& name) const { return path.generic_string() + "/" + name; }

    std::filesystem::path path;
};

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

// Runs a shell command, with the built programs on the PATH.
Finished shell(const std::string& command);

} // namespace spawnwell::test
