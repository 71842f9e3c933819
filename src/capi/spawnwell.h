/* Spawnwell's C99 interface, for games that own their objects. docs/embedding.md explains it.
 *
 * Text is UTF-8 and times are microseconds. Set the `size` of each struct to its sizeof before passing it, so that
 * later releases can add fields. A null pointer, or a chapter or director that has been destroyed, gives an error and
 * no crash. One director belongs to one thread at a time. */

#ifndef SPAWNWELL_H
#define SPAWNWELL_H

/* NOLINTBEGIN(readability-identifier-naming) */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(spawnwell_c_EXPORTS)
#define SPAWNWELL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SPAWNWELL_API __attribute__((visibility("default")))
#else
#define SPAWNWELL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* All three are checked handles, and 0 is null. */
typedef uint64_t spawnwell_chapter;
typedef uint64_t spawnwell_director;
typedef uint64_t spawnwell_monster;

/* For an id or a slot that is not there. */
#define SPAWNWELL_NONE 0xFFFFFFFFU

typedef enum spawnwell_result {
    SPAWNWELL_OK = 0,
    /* No error: there is no further event, or no such item. */
    SPAWNWELL_END = 1,
    SPAWNWELL_BAD_ARGUMENT = -1,
    SPAWNWELL_STALE = -2,
    /* The chapter has no such name, the number is out of range, or it cannot be done now. */
    SPAWNWELL_REFUSED = -3,
    SPAWNWELL_CHAPTER_HAS_ERRORS = -4,
    SPAWNWELL_BUFFER_TOO_SMALL = -5,
    SPAWNWELL_SNAPSHOT_DAMAGED = -6,
    SPAWNWELL_SNAPSHOT_NEWER = -7,
    SPAWNWELL_SNAPSHOT_OF_OTHER_CHAPTER = -8,
    SPAWNWELL_OUT_OF_MEMORY = -9,
    SPAWNWELL_FAILED = -10
} spawnwell_result;

typedef enum spawnwell_event_kind {
    SPAWNWELL_OFFER = 0,
    SPAWNWELL_SPAWN = 1,
    SPAWNWELL_LEAVE = 2,
    SPAWNWELL_BODY_END = 3,
    SPAWNWELL_TURN_START = 4,
    SPAWNWELL_TURN_END = 5,
    SPAWNWELL_SPAWNER_DEAD = 6,
    SPAWNWELL_CHAPTER_END = 7,
    /* What to do to the object in `slot`. It is made hidden, shown before its spawn, and hidden after its leave. */
    SPAWNWELL_MAKE = 8,
    SPAWNWELL_SHOW = 9,
    SPAWNWELL_HIDE = 10,
    SPAWNWELL_DESTROY = 11
} spawnwell_event_kind;

typedef enum spawnwell_reason {
    SPAWNWELL_DIED,
    SPAWNWELL_ESCAPED,
    SPAWNWELL_RECYCLED,
    SPAWNWELL_CLEARED
} spawnwell_reason;
typedef enum spawnwell_outcome {
    SPAWNWELL_RUNNING,
    SPAWNWELL_FINISHED,
    SPAWNWELL_OVER_LIMIT,
    SPAWNWELL_INVALID
} spawnwell_outcome;

/* Its texts last until the chapter is destroyed. */
typedef struct spawnwell_diagnostic {
    uint32_t size;
    int32_t is_error;
    uint32_t line;
    uint32_t column;
    const char* code;
    const char* file;
    const char* message;
    /* All of it, as the command line prints it. */
    const char* text;
} spawnwell_diagnostic;

typedef struct spawnwell_options {
    uint32_t size;
    /* If not 0, an offer comes before each pick. */
    int32_t offers;
    uint64_t seed;
} spawnwell_options;

/* A field that its kind does not have is 0, or SPAWNWELL_NONE for `slot`, `prefab` and `spawner`. */
typedef struct spawnwell_event {
    uint32_t size;
    int32_t kind;
    int64_t time;
    spawnwell_monster monster;
    uint64_t id;
    uint64_t parent;
    uint32_t slot;
    uint32_t prefab;
    uint32_t spawner;
    uint32_t wave;
    /* For an offer, `prefab` and the position are its first member's; spawnwell_offer_spot gives the others. */
    double x, y, z;
    /* -1 if the prefab has none. */
    int64_t lifetime;
    /* A leave's spawnwell_reason, or the chapter's spawnwell_outcome. */
    int32_t reason;
    /* The object stays shown after this leave, until a body's end. */
    int32_t body_stays;
} spawnwell_event;

typedef struct spawnwell_state {
    uint32_t size;
    int32_t outcome;
    /* The chapter has ended, and every event has been read. */
    int32_t finished;
    uint32_t wave;
    int64_t now;
    /* These three are -1 where there is none, or it is not known. */
    int64_t next_due;
    int64_t time_to_next_wave;
    int64_t wave_count;
    int64_t alive;
    int64_t monsters_left;
    /* Of the events read since the director was made. It is what `spawnwell run` prints. */
    uint64_t hash;
} spawnwell_state;

/* Gives 0 if there is no such file. The bytes must last until the next call of it, or until parsing returns. */
typedef int32_t (*spawnwell_include_reader)(void* user, const char* path, const void** bytes, size_t* size);

SPAWNWELL_API const char* spawnwell_result_text(spawnwell_result result);

/* With SPAWNWELL_CHAPTER_HAS_ERRORS there is still a chapter, to read the diagnostics from and then to destroy. */
SPAWNWELL_API spawnwell_result spawnwell_load_chapter(const char* path, spawnwell_chapter* chapter);
/* `reader` may be null. */
SPAWNWELL_API spawnwell_result spawnwell_parse_chapter(const void* bytes, size_t size, const char* path,
                                                       spawnwell_include_reader reader, void* user,
                                                       spawnwell_chapter* chapter);
SPAWNWELL_API spawnwell_result spawnwell_get_diagnostic(spawnwell_chapter chapter, uint32_t index,
                                                        spawnwell_diagnostic* diagnostic);
SPAWNWELL_API spawnwell_result spawnwell_destroy_chapter(spawnwell_chapter chapter);

/* It keeps its own copy of the chapter. With null options the seed is 1. */
SPAWNWELL_API spawnwell_result spawnwell_create_director(spawnwell_chapter chapter, const spawnwell_options* options,
                                                         spawnwell_director* director);
SPAWNWELL_API spawnwell_result spawnwell_destroy_director(spawnwell_director director);
SPAWNWELL_API spawnwell_result spawnwell_change_chapter(spawnwell_director director, spawnwell_chapter chapter);
SPAWNWELL_API spawnwell_result spawnwell_reload(spawnwell_director director, spawnwell_chapter chapter);
SPAWNWELL_API spawnwell_result spawnwell_restart(spawnwell_director director);

/* Adds time, in microseconds with any fraction. Then read events until SPAWNWELL_END. */
SPAWNWELL_API spawnwell_result spawnwell_advance(spawnwell_director director, double elapsed);
SPAWNWELL_API spawnwell_result spawnwell_next_event(spawnwell_director director, spawnwell_event* event);
/* These three are about the event that was just read. `position` gets x, y and z. */
SPAWNWELL_API spawnwell_result spawnwell_spawn_stat(spawnwell_director director, uint32_t stat, double* value);
SPAWNWELL_API spawnwell_result spawnwell_offer_spot(spawnwell_director director, uint32_t member, uint32_t* prefab,
                                                    double* position);
SPAWNWELL_API spawnwell_result spawnwell_refuse(spawnwell_director director);

SPAWNWELL_API spawnwell_result spawnwell_report_death(spawnwell_director director, spawnwell_monster monster, double x,
                                                      double y, double z);
SPAWNWELL_API spawnwell_result spawnwell_report_escape(spawnwell_director director, spawnwell_monster monster);
SPAWNWELL_API spawnwell_result spawnwell_raise(spawnwell_director director, const char* signal);
SPAWNWELL_API spawnwell_result spawnwell_set_variable(spawnwell_director director, const char* name, int64_t number);
/* A count of -1 gives the target back to the chapter. */
SPAWNWELL_API spawnwell_result spawnwell_set_keep_monster_count(spawnwell_director director, const char* spawner,
                                                                int64_t count);
SPAWNWELL_API spawnwell_result spawnwell_move_point(spawnwell_director director, const char* point, double x, double y,
                                                    double z);
SPAWNWELL_API spawnwell_result spawnwell_call_next_wave(spawnwell_director director);

SPAWNWELL_API spawnwell_result spawnwell_get_state(spawnwell_director director, spawnwell_state* state);
SPAWNWELL_API spawnwell_result spawnwell_find_stat(spawnwell_director director, const char* name, uint32_t* stat);
/* Prefabs count from 0. The name lasts until the director is destroyed. */
SPAWNWELL_API spawnwell_result spawnwell_prefab_name(spawnwell_director director, uint32_t prefab, const char** name);
/* The handle that is good for a slot now, as after a restore. SPAWNWELL_END if the slot is not in use. */
SPAWNWELL_API spawnwell_result spawnwell_monster_in_slot(spawnwell_director director, uint32_t slot,
                                                         spawnwell_monster* monster);

/* `size` gets the snapshot's length, also with SPAWNWELL_BUFFER_TOO_SMALL. With a capacity of 0, `buffer` may be null.
 */
SPAWNWELL_API spawnwell_result spawnwell_save(spawnwell_director director, void* buffer, size_t capacity, size_t* size);
/* The next events hide, destroy, make and show objects until they match the snapshot. */
SPAWNWELL_API spawnwell_result spawnwell_restore(spawnwell_director director, const void* bytes, size_t size);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(readability-identifier-naming) */

#endif
