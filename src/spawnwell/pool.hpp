#pragma once

// Every pool. This header needs only the standard library, and nothing to link.

#include "spawnwell/pool/dense_pool.hpp"
#include "spawnwell/pool/object_manager.hpp"
#include "spawnwell/pool/pool.hpp"
#include "spawnwell/pool/pool_manager.hpp"
#include "spawnwell/pool/static_pool.hpp"
