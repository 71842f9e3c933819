/* The C interface, from C99. */

#include <spawnwell.h>

#include <stdio.h>
#include <string.h>

static int failures;

static void check(int holds, const char* condition, int line) {
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        ++failures;
    }
}

#define CHECK(condition) check(condition, #condition, __LINE__)

static int32_t read_include(void* user, const char* path, const void** bytes, size_t* size) {
    *bytes = user;
    *size = strlen(user);
    return strcmp(path, "pack/prefabs.json") == 0;
}

static spawnwell_result parse(const char* text, spawnwell_chapter* chapter) {
    static char prefabs[] = "{\"prefabs\": {\"Toad\": {\"stats\": {\"hp\": 7}}}, \"poolSize\": 1}";
    return spawnwell_parse_chapter(text, strlen(text), "pack/level.json", read_include, prefabs, chapter);
}

static const char* const level =
    "{\"include\": \"prefabs.json\", \"spawners\": [{\"name\": \"pond\", \"prefab\": \"Toad\","
    "\"keep\": 1, \"afterSignal\": \"rain\"}]}";

static int next_is(spawnwell_director director, spawnwell_event* event, spawnwell_event_kind kind) {
    return spawnwell_next_event(director, event) == SPAWNWELL_OK && event->kind == (int32_t)kind;
}

static void test_diagnostics(void) {
    spawnwell_chapter chapter = 0;
    spawnwell_director director = 0;
    spawnwell_diagnostic diagnostic = {.size = sizeof diagnostic};
    CHECK(parse("{\n\"poolSise\": 1}", &chapter) == SPAWNWELL_CHAPTER_HAS_ERRORS);
    CHECK(spawnwell_get_diagnostic(chapter, 0, &diagnostic) == SPAWNWELL_OK);
    CHECK(diagnostic.is_error && diagnostic.line == 2 && diagnostic.code &&
          strcmp(diagnostic.code, "unknown-key") == 0);
    CHECK(spawnwell_get_diagnostic(chapter, 1, &diagnostic) == SPAWNWELL_END);
    CHECK(spawnwell_create_director(chapter, NULL, &director) == SPAWNWELL_CHAPTER_HAS_ERRORS);
    CHECK(spawnwell_destroy_chapter(chapter) == SPAWNWELL_OK);
    CHECK(spawnwell_destroy_chapter(chapter) == SPAWNWELL_STALE);
}

static void test_play(spawnwell_director director) {
    spawnwell_event event = {.size = sizeof event};
    unsigned char snapshot[2048];
    size_t size = 0;
    uint32_t hp = 0;
    double value = 0;
    const char* name = "";
    spawnwell_monster again = 0;
    CHECK(next_is(director, &event, SPAWNWELL_MAKE) && event.slot == 0);
    CHECK(spawnwell_prefab_name(director, event.prefab, &name) == SPAWNWELL_OK && strcmp(name, "Toad") == 0);
    CHECK(spawnwell_raise(director, "snow") == SPAWNWELL_REFUSED && spawnwell_raise(director, "rain") == SPAWNWELL_OK);
    CHECK(spawnwell_advance(director, 1000) == SPAWNWELL_OK);
    CHECK(next_is(director, &event, SPAWNWELL_SHOW) && next_is(director, &event, SPAWNWELL_SPAWN));
    CHECK(spawnwell_find_stat(director, "hp", &hp) == SPAWNWELL_OK);
    CHECK(spawnwell_spawn_stat(director, hp, &value) == SPAWNWELL_OK && value == 7);
    const spawnwell_monster toad = event.monster;
    CHECK(spawnwell_next_event(director, &event) == SPAWNWELL_END);

    CHECK(spawnwell_save(director, NULL, 0, &size) == SPAWNWELL_BUFFER_TOO_SMALL && size > 0);
    CHECK(spawnwell_save(director, snapshot, sizeof snapshot, &size) == SPAWNWELL_OK);
    CHECK(spawnwell_set_keep_monster_count(director, "pond", 0) == SPAWNWELL_OK);
    CHECK(spawnwell_report_death(director, toad, 0, 0, 0) == SPAWNWELL_OK);
    CHECK(spawnwell_report_death(director, toad, 0, 0, 0) == SPAWNWELL_STALE);
    CHECK(spawnwell_advance(director, 1000) == SPAWNWELL_OK);
    CHECK(next_is(director, &event, SPAWNWELL_LEAVE) && next_is(director, &event, SPAWNWELL_HIDE));
    CHECK(spawnwell_next_event(director, &event) == SPAWNWELL_END);
    CHECK(spawnwell_restore(director, snapshot, size - 1) == SPAWNWELL_SNAPSHOT_DAMAGED);
    CHECK(spawnwell_restore(director, snapshot, size) == SPAWNWELL_OK && next_is(director, &event, SPAWNWELL_SHOW));
    CHECK(spawnwell_monster_in_slot(director, event.slot, &again) == SPAWNWELL_OK && again == toad);
}

static void test_sizes(spawnwell_director director) {
    spawnwell_state state = {.size = 0};
    CHECK(spawnwell_get_state(director, &state) == SPAWNWELL_BAD_ARGUMENT);
    state.size = offsetof(spawnwell_state, next_due);
    state.alive = 99;
    CHECK(spawnwell_get_state(director, &state) == SPAWNWELL_OK && state.now == 1000 && state.alive == 99);
}

static void test_pools(spawnwell_director director) {
    spawnwell_pool_options options = {.size = sizeof options};
    spawnwell_event event = {.size = sizeof event};
    spawnwell_pool pool = {.size = sizeof pool};
    spawnwell_monster spark = 0;
    uint32_t prefab = 0;
    uint32_t slot = 0;
    CHECK(spawnwell_default_pool_options(&options) == SPAWNWELL_OK && options.objects == 20);
    options.objects = options.max = 1;
    options.warms_later = 1;
    CHECK(spawnwell_create_pool(director, "Spark", &options, &prefab) == SPAWNWELL_OK);
    CHECK(spawnwell_warm(director, 0) == SPAWNWELL_OK && spawnwell_warm(director, 1) == SPAWNWELL_END);
    CHECK(spawnwell_pop(director, prefab, &spark, &slot) == SPAWNWELL_OK);
    CHECK(spawnwell_next_object_change(director, &event) == SPAWNWELL_OK && event.kind == SPAWNWELL_MAKE);
    CHECK(spawnwell_next_object_change(director, &event) == SPAWNWELL_OK && event.slot == slot);
    CHECK(spawnwell_next_object_change(director, &event) == SPAWNWELL_END);
    CHECK(spawnwell_get_pool(director, prefab, &pool) == SPAWNWELL_OK && pool.active == 1 && pool.room == 0);
    CHECK(spawnwell_push_after(director, spark, 5) == SPAWNWELL_OK && spawnwell_advance(director, 6) == SPAWNWELL_OK);
    CHECK(next_is(director, &event, SPAWNWELL_BODY_END) && next_is(director, &event, SPAWNWELL_HIDE));
    CHECK(spawnwell_push(director, spark) == SPAWNWELL_STALE);
}

static void test_lists(spawnwell_director director) {
    /* As a program from before `id` would have it. */
    struct {
        uint32_t size, slot;
        spawnwell_monster monster;
    } shorter[3] = {{sizeof *shorter, 0, 0}, {0, 0, 0}, {0, 0, 77}};
    spawnwell_event event = {.size = sizeof event};
    const spawnwell_request request = {.size = sizeof request, .prefab = 0, .count = 2};
    uint32_t count = 0;
    CHECK(spawnwell_spawn(director, &request) == SPAWNWELL_OK && spawnwell_advance(director, 1) == SPAWNWELL_OK);
    while (spawnwell_next_event(director, &event) == SPAWNWELL_OK) {
    }
    CHECK(spawnwell_list_monsters(director, NULL, 0, &count) == SPAWNWELL_BUFFER_TOO_SMALL && count == 3);
    CHECK(spawnwell_list_monsters(director, (void*)shorter, 2, &count) == SPAWNWELL_BUFFER_TOO_SMALL);
    CHECK(spawnwell_is_alive(director, shorter[1].monster) == SPAWNWELL_OK && shorter[2].monster == 77);
}

int main(void) {
    spawnwell_chapter chapter = 0;
    spawnwell_director director = 0;
    test_diagnostics();
    CHECK(parse(level, &chapter) == SPAWNWELL_OK &&
          spawnwell_create_director(chapter, NULL, &director) == SPAWNWELL_OK);
    CHECK(spawnwell_advance(chapter, 1) == SPAWNWELL_STALE && spawnwell_destroy_chapter(chapter) == SPAWNWELL_OK);
    test_play(director);
    test_sizes(director);
    test_pools(director);
    test_lists(director);
    CHECK(strchr(spawnwell_version(), '.') != NULL);

    CHECK(spawnwell_load_chapter(NULL, &chapter) == SPAWNWELL_BAD_ARGUMENT);
    CHECK(spawnwell_next_event(director, NULL) == SPAWNWELL_BAD_ARGUMENT);
    CHECK(spawnwell_raise(director, NULL) == SPAWNWELL_BAD_ARGUMENT);
    CHECK(spawnwell_restore(director, NULL, 9) == SPAWNWELL_BAD_ARGUMENT);
    CHECK(spawnwell_advance(0, 1) == SPAWNWELL_BAD_ARGUMENT);
    CHECK(spawnwell_destroy_director(director) == SPAWNWELL_OK && spawnwell_advance(director, 1) == SPAWNWELL_STALE);
    printf("%d failed\n", failures);
    return failures > 0;
}
