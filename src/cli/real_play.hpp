#pragma once

#include "tools/analysis/sizing.hpp"

namespace spawnwell::cli {

// By chapter name.
using RealPlays = std::map<std::string, analysis::RealPlay, std::less<>>;

// Reads the files of `size --from`. A line that is no play throws WrongCall.
RealPlays read_real_play(std::span<const std::string> paths);

} // namespace spawnwell::cli
