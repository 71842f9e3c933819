#pragma once

#include <cstdio>
#include <filesystem>

// What the program asks of the operating system.

namespace spawnwell::cli {

// True for a terminal that understands colours and cursor movement.
bool is_terminal(std::FILE* stream);

// False if the stream is no Windows console. Such a console shows bytes in its own code page, so it is given UTF-16.
bool write_to_console(std::string_view utf8, std::FILE* stream);

// This program's own file. Empty if the system does not tell.
std::filesystem::path program_file();

} // namespace spawnwell::cli
