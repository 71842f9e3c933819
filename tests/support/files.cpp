#include "support/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace spawnwell::test {

namespace fs = std::filesystem;

std::string read_file(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

std::vector<std::string> shipped_chapters() {
    std::vector<std::string> names;
    for (const std::string folder : {"chapters", "examples"}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(root / "data" / folder))
            names.push_back(folder + "/" + entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

Scratch::Scratch() {
    do
        path = fs::temp_directory_path() / ("spawnwell-test-" + std::to_string(std::random_device{}()));
    while (!fs::create_directory(path));
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) { // NOLINT(*-make-member-function-const)
    const fs::path file = path / std::u8string(name.begin(), name.end());
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return *this / name;
}

Finished shell(const std::string& command) {
    Scratch scratch;
    const std::string script = scratch.write("command", "PATH='" SPAWNWELL_BIN "':$PATH\n" + command + "\n");
    const std::string line = "sh '" + script + "' >'" + scratch / "out" + "' 2>'" + scratch / "err" + "'; echo $? >'" +
                             scratch / "status" + "'";
    if (std::system(line.c_str()) != 0)
        throw std::runtime_error("cannot run a shell");
    return {std::stoi(read_file(scratch / "status")), read_file(scratch / "out"), read_file(scratch / "err")};
}

} // namespace spawnwell::test
