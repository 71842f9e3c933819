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
    case Reason::taken_back:
        return SPAWNWELL_TAKEN_BACK;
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

inline spawnwell_ended_by to_c(EndedBy value) {
    switch (value) {
    case EndedBy::goal:
        return SPAWNWELL_BY_GOAL;
    case EndedBy::duration:
        return SPAWNWELL_BY_DURATION;
    case EndedBy::timeout:
        return SPAWNWELL_BY_TIMEOUT;
    case EndedBy::chapter:
        return SPAWNWELL_BY_CHAPTER;
    case EndedBy::skipped:
        break;
    }
    return SPAWNWELL_BY_SKIP;
}

inline spawnwell_ended_by to_c(std::optional<EndedBy> value) {
    return value ? to_c(*value) : SPAWNWELL_NOT_ENDED;
}

inline spawnwell_wait to_c(Wait value) {
    switch (value) {
    case Wait::nothing:
        return SPAWNWELL_WAIT_NOTHING;
    case Wait::turn:
        return SPAWNWELL_WAIT_TURN;
    case Wait::signal:
        return SPAWNWELL_WAIT_SIGNAL;
    case Wait::other_spawned:
        return SPAWNWELL_WAIT_OTHER_SPAWNED;
    case Wait::other_dead:
        return SPAWNWELL_WAIT_OTHER_DEAD;
    case Wait::delay:
        return SPAWNWELL_WAIT_DELAY;
    case Wait::due:
        return SPAWNWELL_WAIT_DUE;
    case Wait::own_cap:
        return SPAWNWELL_WAIT_OWN_CAP;
    case Wait::chapter_cap:
        return SPAWNWELL_WAIT_CHAPTER_CAP;
    case Wait::pool:
        return SPAWNWELL_WAIT_POOL;
    case Wait::deaths:
        return SPAWNWELL_WAIT_DEATHS;
    case Wait::point:
        return SPAWNWELL_WAIT_POINT;
    case Wait::rest:
        return SPAWNWELL_WAIT_REST;
    case Wait::acceptance:
        return SPAWNWELL_WAIT_ACCEPTANCE;
    case Wait::prefab_cap:
        break;
    }
    return SPAWNWELL_WAIT_PREFAB_CAP;
}

} // namespace spawnwell::capi
