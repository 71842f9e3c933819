#pragma once

#include "tools/sim/simulation.hpp"

namespace spawnwell::analysis {

// The time up to which to play a chapter when nobody has said: to its end if it can end, else an hour. It also sets the
// options' patience, since a battle or a signal that never comes can keep a chapter from the end that it has.
Time plan_whole_run(const Chapter& chapter, sim::SimulationOptions& options);

} // namespace spawnwell::analysis
