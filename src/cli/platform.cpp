#include "cli/platform.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <string>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace spawnwell::cli {

#ifdef _WIN32

namespace {

HANDLE handle_of(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

} // namespace

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0 &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool write_to_console(std::string_view utf8, std::FILE* stream) {
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) == 0)
        return false;
    fmt::print(stream, "{}", utf8);
    return true;
}

std::filesystem::path program_file() {
    constexpr DWORD longest_path = 32768;
    std::wstring file(longest_path, L'\0');
    file.resize(GetModuleFileNameW(nullptr, file.data(), longest_path));
    return file;
}

#else

bool is_terminal(std::FILE* stream) {
    const char* terminal = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool write_to_console(std::string_view /*utf8*/, std::FILE* /*stream*/) {
    return false;
}

std::filesystem::path program_file() {
#ifdef __APPLE__
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string link(size, '\0');
    _NSGetExecutablePath(link.data(), &size);
#else
    const std::string link = "/proc/self/exe";
#endif
    std::error_code ignored;
    return std::filesystem::canonical(link.c_str(), ignored);
}

#endif

} // namespace spawnwell::cli
