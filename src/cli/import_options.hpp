#pragma once

#include "cli/commands.hpp"
#include "tools/exchange/import_source.hpp"

// From the command line of `import` to a source, and back.

namespace spawnwell::cli {

// Throws WrongCall for an option that does not suit the file, or for any if there is only a chapter.
exchange::ImportSource source_from(const ExchangeArguments& arguments);

// The command that imports a source, with each word quoted for this system's shell.
std::string command_for(const exchange::ImportSource& source, std::string chapter);

// The headings in a name such as "levels/{stage}.json", in order. Each is there once.
std::vector<std::string> headings_in(std::string_view chapter);

// That name with a stage's values in place of its headings.
std::string chapter_name(std::string_view pattern, const exchange::Mapping& where);

} // namespace spawnwell::cli
