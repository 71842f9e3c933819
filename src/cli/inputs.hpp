#pragma once

#include "cli/commands.hpp"
#include "spawnwell/chapter/load.hpp"
#include "tools/sim/simulation.hpp"

#include <set>

// From what was typed to chapters and options. What is wrong with the typing throws WrongCall.

namespace spawnwell::cli {

struct Loaded {
    std::vector<LoadResult> results;
    // Of all the results. What a shared include brings is listed once.
    std::vector<Diagnostic> diagnostics;
};

// The folder of the chapters that come with the program.
std::string built_in_chapters();
// The JSON Schema that comes with it.
std::filesystem::path built_in_schema();

Loaded load_all(std::span<const std::string> paths);

// Prints the diagnostics of chapters that cannot be played, in the form that was asked for. False if there is no error.
bool refuse_if_errors(const Loaded& loaded, bool json);

std::optional<double> typed_number(std::string_view text);
Time parse_seconds(std::string_view option, std::string_view text);

sim::SimulationOptions parse_options(const PlayArguments& arguments);

// Throws, with the nearest name, unless `known` has this one.
void require_known(std::string_view kind, const std::string& name, const std::set<std::string>& known);

// Each signal and variable must be used by some chapter, and each number must be in range for all that use it.
// With --dps, each monster must have `hp`.
void check_options(const sim::SimulationOptions& options, const Loaded& loaded);

// An output must not replace a file that was read.
void check_output(std::string_view option, const std::string& path, const Loaded& loaded);

} // namespace spawnwell::cli
