#pragma once

#include "spawnwell/spawn/scheduler.hpp"

#include <string>

namespace spawnwell::cli {

// One line of `--events`. `chapter` counts from 1.
std::string event_line(const Event& event, const Scheduler& scheduler, std::size_t chapter);

} // namespace spawnwell::cli
