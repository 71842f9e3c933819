#pragma once

#include "tools/analysis/sizing.hpp"

namespace spawnwell::cli {

// Reads the files of `size --from`, and gives the plays by chapter name. A line that is no play throws WrongCall.
std::map<std::string, analysis::RealPlay, std::less<>> read_real_play(std::span<const std::string> paths);

} // namespace spawnwell::cli
