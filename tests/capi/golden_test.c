/* Through the C interface, the chapters with no arena get the hashes of `spawnwell run`. Run it from the top of the
 * checkout. */

#include <spawnwell.h>

#include <stdio.h>
#include <string.h>

enum { most_slots = 256 };
static const int64_t end = 120000001;

/* Each living monster's spawn, by slot. */
static spawnwell_event lives[most_slots];

static int64_t death_of(const spawnwell_event* life) {
    return life->time + life->lifetime;
}

static spawnwell_event* first_to_die(void) {
    spawnwell_event* first = NULL;
    for (spawnwell_event* life = lives; life < lives + most_slots; ++life) {
        if (life->monster != 0 && (first == NULL || death_of(life) < death_of(first) ||
                                   (death_of(life) == death_of(first) && life->id < first->id)))
            first = life;
    }
    return first;
}

static uint64_t play(spawnwell_director director) {
    spawnwell_state state = {.size = sizeof state};
    spawnwell_event event = {.size = sizeof event};
    while (spawnwell_get_state(director, &state) == SPAWNWELL_OK && !state.finished && state.now < end) {
        spawnwell_event* first = first_to_die();
        int64_t until = first != NULL && death_of(first) < end ? death_of(first) : end;
        if (first != NULL && until == state.now) {
            spawnwell_report_death(director, first->monster, first->x, first->y, first->z);
            first->monster = 0;
            continue;
        }
        until = state.next_due >= 0 && state.next_due < until ? state.next_due + 1 : until;
        spawnwell_advance(director, (double)(until - state.now));
        while (spawnwell_next_event(director, &event) == SPAWNWELL_OK) {
            if (event.kind == SPAWNWELL_SPAWN)
                lives[event.slot % most_slots] = event;
            else if (event.kind == SPAWNWELL_LEAVE)
                lives[event.slot % most_slots].monster = 0;
        }
    }
    return state.hash;
}

int main(void) {
    static const char* const names[] = {"boss-wave", "endless-rounds", "points-budget", "small-pool"};
    static char golden[4096];
    FILE* file = fopen("tests/sim/golden.json", "r");
    if (file == NULL || fread(golden, 1, sizeof golden - 1, file) == 0)
        return 1;
    fclose(file);
    int failures = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        char text[100];
        spawnwell_chapter chapter = 0;
        spawnwell_director director = 0;
        snprintf(text, sizeof text, "data/examples/%s.json", names[i]);
        spawnwell_load_chapter(text, &chapter);
        spawnwell_create_director(chapter, NULL, &director);
        spawnwell_assume_raised(director, "gateOpened", 1);
        spawnwell_assume_raised(director, "bossEnraged", 1);
        for (size_t slot = 0; slot < most_slots; ++slot)
            lives[slot].monster = 0;
        snprintf(text, sizeof text, "%s.json\": \"%016llx", names[i], (unsigned long long)play(director));
        const int holds = strstr(golden, text) != NULL;
        printf("%s %s its golden hash\n", names[i], holds ? "has" : "DOES NOT HAVE");
        failures += !holds;
        spawnwell_destroy_director(director);
        spawnwell_destroy_chapter(chapter);
    }
    return failures;
}
