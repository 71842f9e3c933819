#pragma once

#include "capi/spawnwell.h"
#include "spawnwell/spawnwell.hpp"

// By switches with no default, so that the compiler flags an enumerator that C lacks.

namespace spawnwell::capi {

inline spawnwell_reason to_c(Reason value) {
    switch (value) {
    case Reason::died:
        return SPAWNWELL_DIED;
    case Reason::escaped:
        return SPAWNWELL_ESCAPED;
    case Reason::recycled:
        return SPAWNWELL_RECYCLED;
    // No call in C takes a monster back.
    case Reason::taken_back:
    case Reason::cleared:
        break;
    }
    return SPAWNWELL_CLEARED;
}

inline spawnwell_outcome to_c(Outcome value) {
    switch (value) {
    case Outcome::running:
        return SPAWNWELL_RUNNING;
    case Outcome::finished:
        return SPAWNWELL_FINISHED;
    case Outcome::over_limit:
        return SPAWNWELL_OVER_LIMIT;
    case Outcome::invalid:
        break;
    }
    return SPAWNWELL_INVALID;
}

inline spawnwell_event_kind to_c(ObjectChange::Action value) {
    switch (value) {
    case ObjectChange::Action::make:
        return SPAWNWELL_MAKE;
    case ObjectChange::Action::show:
        return SPAWNWELL_SHOW;
    case ObjectChange::Action::hide:
        return SPAWNWELL_HIDE;
    case ObjectChange::Action::destroy:
        break;
    }
    return SPAWNWELL_DESTROY;
}

inline spawnwell_result to_c(Restored value) {
    switch (value) {
    case Restored::done:
        return SPAWNWELL_OK;
    case Restored::damaged:
        return SPAWNWELL_SNAPSHOT_DAMAGED;
    case Restored::newer_version:
        return SPAWNWELL_SNAPSHOT_NEWER;
    case Restored::other_chapter:
        return SPAWNWELL_SNAPSHOT_OF_OTHER_CHAPTER;
    case Restored::unknown_prefab:
        break;
    }
    return SPAWNWELL_SNAPSHOT_OF_OTHER_CHAPTER;
}

} // namespace spawnwell::capi
