#pragma once

#include "tools/analysis/sizing_plays.hpp"

namespace spawnwell::cli {

// Each of these throws WrongCall for a line that is no play.

// Reads the files of `size --from`.
analysis::RealPlays read_real_play(std::span<const std::string> paths);

analysis::RealPlay with_kept_peaks(const std::filesystem::path& chapter_file, analysis::RealPlay play);

// Adds the play's peaks to those that are kept beside the chapter's file.
void keep_peaks(const std::filesystem::path& chapter_file, std::string_view chapter, const analysis::RealPlay& play);

} // namespace spawnwell::cli
