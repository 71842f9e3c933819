#pragma once

#include "cli/json_writer.hpp"
#include "tools/analysis/sizing.hpp"

namespace spawnwell::cli {

// One chapter's pools, for people and for programs. `object_size` is in bytes.
std::string sizing_text(const Chapter& chapter, const analysis::Sizing& sizing, const analysis::SizingOptions& options,
                        std::size_t object_size);
// Adds keys to an object that is open.
void write_sizing(JsonWriter& json, const analysis::Sizing& sizing, const analysis::SizingOptions& options,
                  std::size_t object_size);

} // namespace spawnwell::cli
