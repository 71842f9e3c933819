#include "cli/inputs.hpp"
#include "spawnwell/chapter/detail/text.hpp"

namespace spawnwell::cli {

namespace fs = std::filesystem;

// Beside the program if it is installed, wherever that was moved to; else in the checkout that it was built from.
std::string built_in_chapters() {
    std::error_code ignored;
    const fs::path program = fs::canonical("/proc/self/exe", ignored);
    const fs::path installed =
        program.empty() ? fs::path(SPAWNWELL_INSTALLED_DATA) : program.parent_path() / SPAWNWELL_DATA_FROM_BIN;
    for (const fs::path& data : {installed, fs::path(SPAWNWELL_SOURCE_DATA)}) {
        if (fs::is_directory(data / "chapters", ignored))
            return detail::path_text((data / "chapters").lexically_normal());
    }
    throw std::runtime_error("the built-in chapters are not in " + detail::path_text(installed.lexically_normal()) +
                             "; give the path of a chapter");
}

} // namespace spawnwell::cli
