#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"

#include "spawnwell/chapter/watcher.hpp"

namespace spawnwell::test {

namespace {

namespace fs = std::filesystem;

std::string level(int keep) {
    return json_of("'include': 'shared.json', 'spawners': [{'prefab': 'A', 'keep': " + std::to_string(keep) + "}]");
}

struct Watched : Scratch {
    // One look sees a change, and the next sees that it stands still.
    bool reads_again() { return !watcher.poll() && watcher.poll() && !watcher.poll(); }
    [[nodiscard]] double keep() const { return watcher.latest()->spawners.at(0).keep->number; }

    std::string shared = write("shared.json", json_of("'prefabs': {'A': {}}, 'poolSize': 5"));
    std::string file = write("level.json", level(1));
    ChapterWatcher watcher{file, std::chrono::milliseconds(0)};
};

} // namespace

TEST_CASE_METHOD(Watched, "The watcher sees a rewrite, a rename, and a save that keeps size and time") {
    CHECK_FALSE(reads_again());
    write("level.json", level(2));
    CHECK((reads_again() && keep() == 2));
    fs::rename(write("level.tmp", level(3)), file);
    CHECK((reads_again() && keep() == 3));
    const auto time = fs::last_write_time(file);
    write("level.json", level(4));
    fs::last_write_time(file, time);
    CHECK((reads_again() && keep() == 4));
}

TEST_CASE_METHOD(Watched, "The watcher follows includes as they come and go") {
    write("shared.json", json_of("'include': 'later.json', 'prefabs': {'A': {}}"));
    REQUIRE(reads_again());
    CHECK(watcher.latest().diagnostics.at(0).code == Code::unreadable);
    write("later.json", json_of("'poolSize': 7"));
    CHECK((reads_again() && watcher.latest()->pool_size.value == 7));
}

TEST_CASE_METHOD(Watched,
                 "A half-written file gives diagnostics, and its includes are watched again once it is whole") {
    write("level.json", level(2).substr(0, 30));
    REQUIRE(reads_again());
    CHECK(watcher.latest().diagnostics.at(0).code == Code::syntax);
    fs::remove(file);
    CHECK_FALSE(watcher.poll());
    write("level.json", level(2));
    CHECK((reads_again() && keep() == 2));
    write("shared.json", json_of("'prefabs': {'A': {}}, 'poolSize': 6"));
    CHECK((reads_again() && watcher.latest()->pool_size.value == 6));
}

} // namespace spawnwell::test
