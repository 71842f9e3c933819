#pragma once

#include <string>
#include <string_view>

namespace spawnwell::cli {

// A quoted CSV cell that a spreadsheet reads as text. Where quotes alone would not do, the text has a ' before it.
std::string text_cell(std::string_view text);

} // namespace spawnwell::cli
