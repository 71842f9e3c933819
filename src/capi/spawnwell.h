/* Spawnwell's C99 interface, for games that own their objects. docs/embedding.md explains it.
 *
 * Text is UTF-8 and times are microseconds. Set the `size` of each struct to its sizeof before passing it, so that
 * later releases can add fields. Any option may be left at 0. A null pointer, or a chapter or director that has been
 * destroyed, gives an error and no crash. One director, with all that share its pools, belongs to one thread at a time.
 *
 * A call that fills a list takes the `size` of its first element for all, and sets `count` to how many there are, also
 * with SPAWNWELL_BUFFER_TOO_SMALL. With a capacity of 0, the list may be null. */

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

/* All three are checked handles, and 0 is null. An object that the game has popped has a monster's kind of handle.
 * To a director on other pools, a monster's handle is stale. */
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
    SPAWNWELL_CLEARED,
    SPAWNWELL_TAKEN_BACK
} spawnwell_reason;
typedef enum spawnwell_outcome {
    SPAWNWELL_RUNNING,
    SPAWNWELL_FINISHED,
    SPAWNWELL_OVER_LIMIT,
    SPAWNWELL_INVALID
} spawnwell_outcome;

typedef enum spawnwell_ended_by {
    SPAWNWELL_NOT_ENDED,
    SPAWNWELL_BY_GOAL,
    SPAWNWELL_BY_DURATION,
    SPAWNWELL_BY_TIMEOUT,
    SPAWNWELL_BY_CHAPTER,
    SPAWNWELL_BY_SKIP
} spawnwell_ended_by;

typedef enum spawnwell_wait {
    SPAWNWELL_WAIT_NOTHING,
    SPAWNWELL_WAIT_TURN,
    SPAWNWELL_WAIT_SIGNAL,
    SPAWNWELL_WAIT_OTHER_SPAWNED,
    SPAWNWELL_WAIT_OTHER_DEAD,
    SPAWNWELL_WAIT_DELAY,
    SPAWNWELL_WAIT_DUE,
    SPAWNWELL_WAIT_OWN_CAP,
    SPAWNWELL_WAIT_CHAPTER_CAP,
    SPAWNWELL_WAIT_POOL,
    SPAWNWELL_WAIT_DEATHS,
    SPAWNWELL_WAIT_POINT,
    SPAWNWELL_WAIT_REST,
    SPAWNWELL_WAIT_PREFAB_CAP,
    /* The game has refused its last offer. */
    SPAWNWELL_WAIT_ACCEPTANCE
} spawnwell_wait;

typedef enum spawnwell_when_empty {
    SPAWNWELL_EMPTY_GROW,
    SPAWNWELL_EMPTY_WAIT,
    SPAWNWELL_EMPTY_SKIP,
    SPAWNWELL_EMPTY_RECYCLE
} spawnwell_when_empty;

/* What has names. The ids of each kind count from 0. Those of prefabs, stats, traits and signals never change; the
 * others are good until a reload or a change of chapter. */
typedef enum spawnwell_item_kind {
    SPAWNWELL_ITEM_CHAPTER,
    SPAWNWELL_ITEM_PREFAB,
    SPAWNWELL_ITEM_STAT,
    SPAWNWELL_ITEM_TRAIT,
    SPAWNWELL_ITEM_SPAWNER,
    SPAWNWELL_ITEM_WAVE,
    SPAWNWELL_ITEM_POINT,
    SPAWNWELL_ITEM_VARIABLE,
    SPAWNWELL_ITEM_SIGNAL
} spawnwell_item_kind;

/* Its texts last until the chapter is destroyed. A director's last until its next diagnostic is asked for. */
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
    /* A director whose pools this one shares. Any of them gives the changes to their objects. */
    spawnwell_director pools_of;
    /* If not 0: the game makes the objects with spawnwell_warm; it sizes the pools itself. */
    int32_t warms_later;
    int32_t keeps_pools;
    /* Living monsters' stats and traits are kept unless this is negative, which makes snapshots smaller. */
    int32_t remembers_stats;
} spawnwell_options;

typedef struct spawnwell_monster_spawn_options {
    uint32_t size;
    uint32_t prefab_count;
    const uint32_t* prefabs;
    /* Null for equal weights. */
    const double* weights;
    int64_t keep;
    /* A reserved spawn appears after a random delay between these two. A `most_delay` of 0 means the least. */
    int64_t least_delay, most_delay;
    double x, y, z, radius;
} spawnwell_monster_spawn_options;

typedef struct spawnwell_pool_options {
    uint32_t size;
    /* How many are made ahead. With 0, a pool that grows starts empty, and any other has 20. */
    uint32_t objects;
    /* Where growth stops. With 0 or SPAWNWELL_NONE it never does. */
    uint32_t max;
    int32_t when_empty;
    /* If not 0: an object is made and destroyed each time; the game makes them with spawnwell_warm. */
    int32_t not_poolable;
    int32_t warms_later;
} spawnwell_pool_options;

/* A field that its kind does not have is 0, or SPAWNWELL_NONE for `slot`, `prefab`, `spawner`, `point` and
 * `wave_index`. */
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
    /* A leave's spawnwell_reason, or the chapter's spawnwell_outcome. A body's end has SPAWNWELL_RECYCLED if it was. */
    int32_t reason;
    /* The object stays shown after this leave, until a body's end. */
    int32_t body_stays;
    uint32_t point;
    /* A turn's SPAWNWELL_ITEM_WAVE. At its end, a reload may have removed that. */
    uint32_t wave_index;
    /* At the end of a turn or the chapter: a spawnwell_ended_by, and how many have escaped. */
    int32_t ended_by;
    /* How many traits a spawn has, or members an offer. */
    uint32_t count;
    int64_t escaped;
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
    int64_t spawned, peak_alive, waiting_children, reserved, escaped;
    int32_t ended_by;
    int32_t paused;
} spawnwell_state;

/* Its texts last until the director's chapter is replaced. `data` is JSON, or empty. */
typedef struct spawnwell_item {
    uint32_t size;
    uint32_t id;
    const char* name;
    const char* data;
} spawnwell_item;

typedef struct spawnwell_pool {
    uint32_t size;
    /* 0 until the pool is made, and for a prefab that is not poolable. */
    int32_t exists;
    int64_t objects_ahead, all, active, inactive, peak, grown;
    /* How many more can be popped now. */
    int64_t room;
    /* What this director has done with the prefab in this chapter. */
    int64_t spawned, skipped, recycled;
    /* 0 if the chapter does not have the prefab. */
    double cost;
} spawnwell_pool;

/* A spawner in its newest running turn. */
typedef struct spawnwell_spawner_status {
    uint32_t size;
    /* A spawnwell_wait, with the spawner or the prefab that it is about, and when it ends or -1. */
    int32_t waits_for;
    uint32_t other;
    uint32_t prefab;
    int64_t until;
    int64_t alive, reserved, keep, released;
    /* -1 if it is endless. */
    int64_t picks_left;
    int32_t has_spawned, is_dead;
} spawnwell_spawner_status;

typedef struct spawnwell_turn {
    uint32_t size;
    uint32_t wave;
    uint32_t wave_index;
    int64_t started;
    /* -1 if it has no duration or timeout. */
    int64_t time_left;
    int64_t escaped;
} spawnwell_turn;

/* What one spawner will bring in the next turn. */
typedef struct spawnwell_preview {
    uint32_t size;
    uint32_t spawner;
    int32_t is_squad, is_endless;
    int64_t least, most;
    /* The squad, or the prefabs that a pick can bring. They last until the next preview or chapter. */
    const uint32_t* prefabs;
    uint32_t prefab_count;
} spawnwell_preview;

typedef struct spawnwell_monster_info {
    uint32_t size;
    uint32_t slot;
    spawnwell_monster monster;
    uint64_t id;
    uint32_t prefab;
    int32_t is_body;
} spawnwell_monster_info;

typedef struct spawnwell_request {
    uint32_t size;
    uint32_t prefab;
    /* At least 1. */
    int64_t count;
    double x, y, z;
    /* If not null, the name of a point, in place of the position. */
    const char* point;
    /* If not 0, the newest running turn waits for them to be gone. */
    int32_t is_awaited;
} spawnwell_request;

/* Gives 0 if there is no such file. The bytes must last until the next call of it, or until parsing returns. */
typedef int32_t (*spawnwell_include_reader)(void* user, const char* path, const void** bytes, size_t* size);

/* Such as "0.2.0". */
SPAWNWELL_API const char* spawnwell_version(void);
SPAWNWELL_API const char* spawnwell_result_text(spawnwell_result result);
/* Both need `size` set. */
SPAWNWELL_API spawnwell_result spawnwell_default_options(spawnwell_options* options);
SPAWNWELL_API spawnwell_result spawnwell_default_pool_options(spawnwell_pool_options* options);

/* Chapters */

/* With SPAWNWELL_CHAPTER_HAS_ERRORS there is still a chapter, to read the diagnostics from and then to destroy. */
SPAWNWELL_API spawnwell_result spawnwell_load_chapter(const char* path, spawnwell_chapter* chapter);
/* `reader` may be null. */
SPAWNWELL_API spawnwell_result spawnwell_parse_chapter(const void* bytes, size_t size, const char* path,
                                                       spawnwell_include_reader reader, void* user,
                                                       spawnwell_chapter* chapter);
SPAWNWELL_API spawnwell_result spawnwell_get_diagnostic(spawnwell_chapter chapter, uint32_t index,
                                                        spawnwell_diagnostic* diagnostic);
SPAWNWELL_API spawnwell_result spawnwell_destroy_chapter(spawnwell_chapter chapter);

/* Directors */

/* It keeps its own copy of the chapter. With null options the seed is 1. */
SPAWNWELL_API spawnwell_result spawnwell_create_director(spawnwell_chapter chapter, const spawnwell_options* options,
                                                         spawnwell_director* director);
/* Makes a director that keeps monsters alive from the pools of `options->pools_of`, with the stats and children that
 * the chapters there give them. Its spawner has the id 0, and its point the name "spawn". With a seed of 0 or 1 it gets
 * one of its own. If an option is wrong, nothing spawns and its diagnostics say why. */
SPAWNWELL_API spawnwell_result spawnwell_create_monster_spawn(const spawnwell_monster_spawn_options* spawn,
                                                              const spawnwell_options* options,
                                                              spawnwell_director* director);
/* Destroys it with its pool rules, bodies and timed objects. Its living monsters stay in use, for the directors that
 * share its pools to push. */
SPAWNWELL_API spawnwell_result spawnwell_destroy_director(spawnwell_director director);
SPAWNWELL_API spawnwell_result spawnwell_change_chapter(spawnwell_director director, spawnwell_chapter chapter);
SPAWNWELL_API spawnwell_result spawnwell_change_chapter_with_seed(spawnwell_director director,
                                                                  spawnwell_chapter chapter, uint64_t seed);
SPAWNWELL_API spawnwell_result spawnwell_reload(spawnwell_director director, spawnwell_chapter chapter);
SPAWNWELL_API spawnwell_result spawnwell_restart(spawnwell_director director);
SPAWNWELL_API spawnwell_result spawnwell_restart_with_seed(spawnwell_director director, uint64_t seed);

/* Events */

/* Adds time, in microseconds with any fraction. Then read events until SPAWNWELL_END. */
SPAWNWELL_API spawnwell_result spawnwell_advance(spawnwell_director director, double elapsed);
SPAWNWELL_API spawnwell_result spawnwell_next_event(spawnwell_director director, spawnwell_event* event);
/* Gives only the events that make, show, hide or destroy an object, and plays nothing. Use it after a pop. */
SPAWNWELL_API spawnwell_result spawnwell_next_object_change(spawnwell_director director, spawnwell_event* event);
/* These three are about the event that was just read. `position` gets x, y and z. */
SPAWNWELL_API spawnwell_result spawnwell_spawn_stat(spawnwell_director director, uint32_t stat, double* value);
SPAWNWELL_API spawnwell_result spawnwell_offer_spot(spawnwell_director director, uint32_t member, uint32_t* prefab,
                                                    double* position);
SPAWNWELL_API spawnwell_result spawnwell_refuse(spawnwell_director director);
/* Fills `values` by the stats' ids, with NaN for one that it lacks. `monster` is a living one, or 0 for the spawn that
 * was just read. If its stats were not remembered, the result is SPAWNWELL_REFUSED and a diagnostic says so. */
SPAWNWELL_API spawnwell_result spawnwell_get_stats(spawnwell_director director, spawnwell_monster monster,
                                                   double* values, uint32_t count);
/* Lists its traits' ids, in order of name. `monster` is as above. */
SPAWNWELL_API spawnwell_result spawnwell_get_traits(spawnwell_director director, spawnwell_monster monster,
                                                    uint32_t* traits, uint32_t capacity, uint32_t* count);

/* Control. docs/director.md describes each call. */

SPAWNWELL_API spawnwell_result spawnwell_report_death(spawnwell_director director, spawnwell_monster monster, double x,
                                                      double y, double z);
/* The object stays in use until the game pushes it. */
SPAWNWELL_API spawnwell_result spawnwell_report_death_keeping_body(spawnwell_director director,
                                                                   spawnwell_monster monster, double x, double y,
                                                                   double z);
/* Either of the two, for a game that may have no position. With a null one, its children appear where it did. */
SPAWNWELL_API spawnwell_result spawnwell_report_death_at(spawnwell_director director, spawnwell_monster monster,
                                                         const double* position, int32_t keeps_body);
SPAWNWELL_API spawnwell_result spawnwell_report_escape(spawnwell_director director, spawnwell_monster monster);
SPAWNWELL_API spawnwell_result spawnwell_raise(spawnwell_director director, const char* signal);
SPAWNWELL_API spawnwell_result spawnwell_assume_raised(spawnwell_director director, const char* signal,
                                                       int32_t assumed);
SPAWNWELL_API spawnwell_result spawnwell_set_variable(spawnwell_director director, const char* name, int64_t number);
/* For all spawners of a name, and for one. A count of -1 gives the target back to the chapter. */
SPAWNWELL_API spawnwell_result spawnwell_set_keep_monster_count(spawnwell_director director, const char* spawner,
                                                                int64_t count);
SPAWNWELL_API spawnwell_result spawnwell_set_keep(spawnwell_director director, uint32_t spawner, int64_t count);
SPAWNWELL_API spawnwell_result spawnwell_set_resting(spawnwell_director director, uint32_t spawner, int32_t resting);
SPAWNWELL_API spawnwell_result spawnwell_restart_spawner(spawnwell_director director, uint32_t spawner);
SPAWNWELL_API spawnwell_result spawnwell_move_point(spawnwell_director director, const char* point, double x, double y,
                                                    double z);
SPAWNWELL_API spawnwell_result spawnwell_switch_point(spawnwell_director director, const char* point, int32_t on);
SPAWNWELL_API spawnwell_result spawnwell_draw_spot(spawnwell_director director, const char* point, double* position);
SPAWNWELL_API spawnwell_result spawnwell_summon(spawnwell_director director, spawnwell_monster parent, uint32_t prefab,
                                                double x, double y, double z, int64_t count);
SPAWNWELL_API spawnwell_result spawnwell_spawn(spawnwell_director director, const spawnwell_request* request);
/* `position` may be null, for one of its spawner's points. */
SPAWNWELL_API spawnwell_result spawnwell_send_again(spawnwell_director director, spawnwell_monster monster,
                                                    const double* position);
SPAWNWELL_API spawnwell_result spawnwell_skip_to_wave(spawnwell_director director, uint32_t wave);
SPAWNWELL_API spawnwell_result spawnwell_call_next_wave(spawnwell_director director);
SPAWNWELL_API spawnwell_result spawnwell_set_paused(spawnwell_director director, int32_t paused);

/* Pools */

/* Makes a prefab's pool, or brings it to a new size. `options` may be null. */
SPAWNWELL_API spawnwell_result spawnwell_create_pool(spawnwell_director director, const char* name,
                                                     const spawnwell_pool_options* options, uint32_t* prefab);
/* SPAWNWELL_REFUSED if the pool is fixed and empty. The next object changes show the object, and may make it first. */
SPAWNWELL_API spawnwell_result spawnwell_pop(spawnwell_director director, uint32_t prefab, spawnwell_monster* object,
                                             uint32_t* slot);
/* A living monster leaves as escaped. */
SPAWNWELL_API spawnwell_result spawnwell_push(spawnwell_director director, spawnwell_monster object);
/* Returns an object that the game has popped after so many microseconds, with SPAWNWELL_BODY_END. */
SPAWNWELL_API spawnwell_result spawnwell_push_after(spawnwell_director director, spawnwell_monster object,
                                                    double delay);
SPAWNWELL_API spawnwell_result spawnwell_push_all_popped(spawnwell_director director, uint32_t* count);
/* Makes the pools' handles depend only on `seed` and the calls, as lockstep needs. It is refused after the first pop or
 * spawn. */
SPAWNWELL_API spawnwell_result spawnwell_seed_handles(spawnwell_director director, uint32_t seed);
/* Makes up to so many of the objects that the pools lack. SPAWNWELL_END once they lack none. */
SPAWNWELL_API spawnwell_result spawnwell_warm(spawnwell_director director, uint32_t objects);
/* Destroys free objects until the pool has `keep` in all. */
SPAWNWELL_API spawnwell_result spawnwell_trim(spawnwell_director director, uint32_t prefab, uint32_t keep);
SPAWNWELL_API spawnwell_result spawnwell_get_pool(spawnwell_director director, uint32_t prefab, spawnwell_pool* pool);
/* The handle that is good for a slot now, as after a restore. SPAWNWELL_END if the slot is not in use. */
SPAWNWELL_API spawnwell_result spawnwell_monster_in_slot(spawnwell_director director, uint32_t slot,
                                                         spawnwell_monster* monster);

/* Names and data */

/* SPAWNWELL_END past the last of its kind. */
SPAWNWELL_API spawnwell_result spawnwell_get_item(spawnwell_director director, int32_t kind, uint32_t id,
                                                  spawnwell_item* item);
/* `rank` counts among those that share the name. SPAWNWELL_END if there is none, but any name gets an id as a stat or a
 * trait. */
SPAWNWELL_API spawnwell_result spawnwell_find_item(spawnwell_director director, int32_t kind, const char* name,
                                                   uint32_t rank, uint32_t* id);
/* For a stat that the game is going to read: if the chapter does not have it, the director's diagnostics say so. */
SPAWNWELL_API spawnwell_result spawnwell_find_stat(spawnwell_director director, const char* name, uint32_t* stat);
/* Prefabs count from 0. The name lasts until the director is destroyed. */
SPAWNWELL_API spawnwell_result spawnwell_prefab_name(spawnwell_director director, uint32_t prefab, const char** name);
/* As the chapter starts, in the form of spawnwell_get_stats. A random stat has the middle of its range. */
SPAWNWELL_API spawnwell_result spawnwell_prefab_stats(spawnwell_director director, uint32_t prefab, double* values,
                                                      uint32_t count);

/* Questions */

SPAWNWELL_API spawnwell_result spawnwell_get_state(spawnwell_director director, spawnwell_state* state);
SPAWNWELL_API spawnwell_result spawnwell_get_spawner_status(spawnwell_director director, uint32_t spawner,
                                                            spawnwell_spawner_status* status);
SPAWNWELL_API spawnwell_result spawnwell_get_variable(spawnwell_director director, const char* name, int64_t* number);
SPAWNWELL_API spawnwell_result spawnwell_point_position(spawnwell_director director, const char* point,
                                                        double* position);
/* SPAWNWELL_END if it is not one of its living monsters. */
SPAWNWELL_API spawnwell_result spawnwell_is_alive(spawnwell_director director, spawnwell_monster monster);
/* SPAWNWELL_END if the next turn is waiting for none. The name lasts until the director is destroyed. */
SPAWNWELL_API spawnwell_result spawnwell_next_wave_signal(spawnwell_director director, const char** signal);
SPAWNWELL_API spawnwell_result spawnwell_running_turns(spawnwell_director director, spawnwell_turn* turns,
                                                       uint32_t capacity, uint32_t* count);
SPAWNWELL_API spawnwell_result spawnwell_preview_next_wave(spawnwell_director director, spawnwell_preview* previews,
                                                           uint32_t capacity, uint32_t* count);
/* The living and the lingering. */
SPAWNWELL_API spawnwell_result spawnwell_list_monsters(spawnwell_director director, spawnwell_monster_info* monsters,
                                                       uint32_t capacity, uint32_t* count);
/* These three allocate, and their texts last until the next of them. */
SPAWNWELL_API spawnwell_result spawnwell_explain_waits(spawnwell_director director, const char** text);
SPAWNWELL_API spawnwell_result spawnwell_peaks_line(spawnwell_director director, const char** text);
SPAWNWELL_API spawnwell_result spawnwell_get_director_diagnostic(spawnwell_director director, uint32_t index,
                                                                 spawnwell_diagnostic* diagnostic);

/* Saved games */

/* Saves the pools and every director on them, for a rollback. `size` gets the snapshot's length, also with
 * SPAWNWELL_BUFFER_TOO_SMALL. With a capacity of 0, `buffer` may be null.
 */
SPAWNWELL_API spawnwell_result spawnwell_save(spawnwell_director director, void* buffer, size_t capacity, size_t* size);
/* Saves a player's game. It restores into edited chapters too, and later spawns get handles that were never used. */
SPAWNWELL_API spawnwell_result spawnwell_save_with_chapter(spawnwell_director director, void* buffer, size_t capacity,
                                                           size_t* size);
/* Restores the pools and every director on them. The next events hide, destroy, make and show objects until they match
 * the snapshot. */
SPAWNWELL_API spawnwell_result spawnwell_restore(spawnwell_director director, const void* bytes, size_t size);
SPAWNWELL_API spawnwell_result spawnwell_restore_renamed(spawnwell_director director, const void* bytes, size_t size);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(readability-identifier-naming) */

#endif
