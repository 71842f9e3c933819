#pragma once

#include "cli/commands.hpp"
#include "tools/exchange/imported.hpp"

namespace spawnwell::cli {

// One chapter of an import.
struct ImportJob {
    std::filesystem::path chapter;
    // With none, the chapter's own sources are imported again.
    std::optional<exchange::ImportSource> source = {};
    exchange::Imported imported = {};
    // The file's bytes as they were, if it was there, and as they are to be, if they change.
    std::optional<std::string> before = {};
    std::optional<std::string> after = {};
};

// Those of all chapters, with none twice.
std::vector<Diagnostic> diagnostics_of(std::span<const ImportJob> jobs);

// It ends with the command to try, if there is one.
void print_refusal(std::span<const ImportJob> jobs, const ExchangeArguments& arguments);
void print_import(std::span<const ImportJob> jobs, const ExchangeArguments& arguments);

} // namespace spawnwell::cli
