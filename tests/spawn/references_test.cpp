// What an event or a prefab refers to stays readable, whatever the game calls meanwhile.

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include "spawnwell/spawn/director.hpp"

#ifdef __unix__
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace spawnwell::test {

namespace {

using namespace std::chrono_literals;

const std::string gate_rats =
    "'prefabs': {'Rat': {'stats': {'hp': 5}, 'data': {'skin': 'grey'}}}, 'points': {'gate': "
    "{'position': [3, 4]}}, 'spawners': [{'name': 's', 'prefab': 'Rat', 'count': 3, 'at': 'gate'}]";

// It needs longer lists of stats and spots than `gate_rats`, and puts another spawner first.
Chapter larger_chapter() {
    return chapter_of("'prefabs': {'Bat': {}, 'Rat': {'stats': {'a': 1, 'b': 2, 'c': 3, 'hp': 9}}}, 'spawners': "
                      "[{'squad': ['Bat', 'Bat', 'Bat'], 'count': 90, 'batch': 90, 'delay': 9}, "
                      "{'name': 's', 'prefab': 'Rat', 'count': 3}]");
}

// Each `how` is one of the calls that take the running chapter away.
void replace_chapter(Scheduler& director, int how) {
    if (how == 0)
        REQUIRE(director.reload(larger_chapter()));
    else if (how == 1)
        REQUIRE(director.change_chapter(larger_chapter()));
    else
        director.restart();
}

struct Rodent : Poolable {};
struct Arrow {};

template <class Object>
constexpr bool can_die = requires(Director<Rodent>& director, Handle<Object> handle) {
    director.report_death(handle);
};
template <class Object>
constexpr bool can_escape = requires(Director<Rodent>& director, Handle<Object> handle) {
    director.report_escape(handle);
};

static_assert(can_die<Rodent> && can_escape<Rodent> && !can_die<Arrow> && !can_escape<Arrow>);

} // namespace

TEST_CASE("A spawn's stats and an offer's spots outlive a new chapter") {
    const int how = GENERATE(0, 1, 2);
    const bool offers = GENERATE(false, true);
    Stage stage(gate_rats, {.offers = offers});
    const Event& event = *stage.director.advance(1s).begin();
    replace_chapter(stage.director, how);
    if (offers) {
        REQUIRE(event.offer()->positions.size() == 1);
        CHECK(std::pair(event.offer()->positions[0].x, event.offer()->positions[0].y) == std::pair(3.0, 4.0));
    } else {
        CHECK(event.spawn()->stats["hp"] == 5);
    }
}

TEST_CASE("A spawn that waits behind its object's event gets the ids of a reloaded chapter") {
    Stage stage(gate_rats, {.object_events = true});
    int spawns = 0;
    stage.run(1, [&](const Event& event) {
        const ObjectChange* change = event.object_change();
        if (change != nullptr && change->action == ObjectChange::Action::show && spawns == 0)
            stage.director.reload(larger_chapter());
        if (event.spawn() != nullptr && spawns++ == 0) {
            CHECK(event.spawn()->stats["hp"] == 5);
            CHECK(event.spawn()->spawner == stage.director.find_spawner("s"));
        }
    });
    CHECK(spawns == 3);
}

TEST_CASE("A PrefabInfo is good while its scheduler lives") {
    SlotTable table;
    std::vector<PrefabInfo> given;
    Scheduler director(chapter_of(gate_rats), table, {}, [&](const PrefabInfo& info) { given.push_back(info); });
    replace_chapter(director, GENERATE(0, 1));
    CHECK(given.at(0).name == "Rat");
    CHECK(given.at(0).stats["hp"] == 5);
    CHECK_CONTAINS(given.at(0).data, "grey");
}

#ifdef __unix__
TEST_CASE("A director that outlives its pools aborts with a message") {
    const Scratch folder;
    const pid_t child = fork();
    if (child == 0) {
        const rlimit no_core{};
        setrlimit(RLIMIT_CORE, &no_core);
        std::signal(SIGABRT, SIG_DFL);
        std::setbuf(std::freopen((folder / "said").c_str(), "w", stderr), nullptr);
        auto pools = std::make_unique<PoolManager<Rodent>>();
        Director director(chapter_of(gate_rats), *pools);
        pools.reset();
        std::_Exit(director.advance(1s).begin() == Events::end() ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT));
    CHECK_CONTAINS(read_file(folder.path / "said"), "destroyed");
}
#endif

} // namespace spawnwell::test
