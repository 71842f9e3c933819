#pragma once

#include <string>
#include <string_view>

namespace spawnwell::exchange {

// A quoted CSV cell that a spreadsheet reads as text. Where quotes alone would not do, the text has a ' before it.
std::string text_cell(std::string_view text);

// A cell's text less the ' that `text_cell` has put before it.
std::string_view without_guard(std::string_view text);

// What must stand at the start of a table with this text in it: Excel reads UTF-8 only behind a byte-order mark.
std::string_view mark_for(std::string_view text);

} // namespace spawnwell::exchange
