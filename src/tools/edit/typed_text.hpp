#pragma once

#include <string>
#include <string_view>

// A text box that knows only "\n" and 16-bit characters must not spoil the parts of a text that nobody typed in.

namespace spawnwell::edit {

// With "\n" for each line end, and U+FFFD for each character beyond 16 bits.
std::string shown_text(std::string_view original);

// `original` with the change that turned its shown text into `edited`. New lines end as its first line does.
std::string retyped(std::string_view original, std::string_view edited);

} // namespace spawnwell::edit
