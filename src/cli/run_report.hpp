#pragma once

#include "cli/json_writer.hpp"
#include "spawnwell/sim/play.hpp"

namespace spawnwell::cli {

// One chapter's result, for people and for programs.
std::string report_text(const Chapter& chapter, const sim::ChapterReport& report,
                        const sim::SimulationOptions& options);
void write_report(JsonWriter& json, const Chapter& chapter, const sim::ChapterReport& report);

} // namespace spawnwell::cli
