#pragma once

#include "spawnwell/chapter/detail/keys.hpp"
#include "spawnwell/chapter/detail/spawner_names.hpp"
#include "spawnwell/chapter/detail/values/prefab_index.hpp"
#include "spawnwell/chapter/detail/values/value_ranges.hpp"
#include "spawnwell/detail/graph.hpp"

// What is known of a chapter before it is played: its prefabs, its spawners' names, and the ranges of its values.

namespace spawnwell::analysis {

using detail::all_settings;
using detail::Bounds;
using detail::bounds;
using detail::can_be_stopped;
using detail::ChapterRanges;
using detail::endless_time;
using detail::for_each_field;
using detail::Goal;
using detail::Groups;
using detail::Key;
using detail::name_or_prefab;
using detail::named_choices;
using detail::PickChoice;
using detail::picks_for;
using detail::PrefabIndex;
using detail::Rule;
using detail::sort_graph;
using detail::Span;
using detail::SpawnerRanges;
using detail::VariableSteps;
using detail::WaveRanges;

} // namespace spawnwell::analysis
