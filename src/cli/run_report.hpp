#pragma once

#include "cli/json_writer.hpp"
#include "tools/sim/play.hpp"

namespace spawnwell::cli {

// Such as "finished after 81.20 s. ...", with what waits for what if it is stuck.
std::string outcome_text(const sim::ChapterReport& report);

// A line on the signals that no --signal names. Empty if there is none.
std::string assumed_signals_text(const Chapter& chapter, const sim::SimulationOptions& options);

// One chapter's result, for people and for programs.
std::string report_text(const Chapter& chapter, const sim::ChapterReport& report,
                        const sim::SimulationOptions& options);
// The fields of a turn or a chapter that its end event has too.
JsonWriter& write_end(JsonWriter& json, std::int64_t escaped, std::optional<EndedBy> cause);

void write_report(JsonWriter& json, const Chapter& chapter, const sim::ChapterReport& report);

} // namespace spawnwell::cli
