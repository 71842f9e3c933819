#pragma once

// The pools, the chapter reader and the spawners. For the pools alone, include <spawnwell/pool.hpp>.

#include "spawnwell/chapter/json_data.hpp"
#include "spawnwell/chapter/load.hpp"
#include "spawnwell/chapter/watcher.hpp"
#include "spawnwell/pool.hpp"
#include "spawnwell/spawn/director.hpp"
#include "spawnwell/spawn/event_hash.hpp"
#include "spawnwell/spawn/monster_spawn.hpp"
