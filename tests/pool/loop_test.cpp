// `for_each` goes by marks and strides, and these must follow whatever a visit, a hook or a reset does.

#include "pool/types.hpp"
#include "spawnwell/detail/random.hpp"
#include "support/catch.hpp"

#include <climits>
#include <map>

namespace spawnwell::test {

namespace {

// Does what it is told to when it returns.
struct Walker : Poolable {
    SlotHandle own;
    std::function<void()> last_act;

    void init_before_inactive() override {
        if (last_act)
            last_act();
    }
};

struct WideWalker : Walker {
    std::array<int, 30> more{};
};

struct OnePool {
    Handle<Walker> take(std::uint64_t /*choice*/) { return pool.pop(); }
    void stir(std::uint64_t choice) { pool.trim(choice % 400); }

    Pool<Walker> pool{Walker{}, {.size = 200}};
};

struct ThreePools {
    Handle<Walker> take(std::uint64_t choice) { return pool.pop(prefabs[choice % 3]); }
    void stir(std::uint64_t choice) {
        if (choice % 3 == 0)
            pool.trim(prefabs[0], choice % 100);
        else if (choice % 3 == 1)
            pool.create_pool("A", WideWalker{}, {.size = choice % 200});
        else
            pool.create_pool("A", Walker{}, {.size = choice % 200});
    }

    PoolManager<Walker> pool;
    std::array<PrefabId, 3> prefabs{pool.create_pool("A", Walker{}, {.size = 150}),
                                    pool.create_pool("B", WideWalker{}, {.size = 130}),
                                    pool.create_pool("Once", Walker{}, {.poolable = false})};
};

// The living are kept by index, so the next that a loop must visit is the next in that map.
template <class Subject>
class LoopTrial {
public:
    explicit LoopTrial(std::uint64_t seed) : random_(seed) {}
    LoopTrial(const LoopTrial&) = delete;
    LoopTrial& operator=(const LoopTrial&) = delete;
    ~LoopTrial() { depth_ = INT_MAX; }

    void change() {
        const std::uint64_t choice = random_.below(100);
        if (choice < (is_filling ? 70 : 25)) {
            const Handle<Walker> handle = subject_.take(random_.next());
            subject_.pool[handle].own = living_[handle.index()] = handle;
            if (random_.below(20) == 0)
                subject_.pool[handle].last_act = [this] { loop(); };
        } else if (choice == 99) {
            subject_.stir(random_.next());
        } else if (const auto victim = living_.lower_bound(static_cast<std::uint32_t>(random_.below(600)));
                   victim != living_.end()) {
            const SlotHandle handle = living_.extract(victim).mapped();
            faults += subject_.pool.push(handle) ? 0 : 1;
        }
    }

    void loop() {
        if (depth_ >= 2)
            return;
        ++depth_;
        // Slots that are added during the loop may be left out.
        const std::uint32_t known_end = living_.empty() ? 0 : living_.rbegin()->first + 1;
        std::uint32_t next = 0;
        const auto has_skipped = [&](std::uint32_t index) {
            const auto due = living_.lower_bound(next);
            return due != living_.end() && due->first < (std::min)(index, known_end);
        };
        subject_.pool.for_each([&](Handle<Walker> handle, Walker& walker) {
            const bool is_right = handle.index() >= next && !has_skipped(handle.index()) && walker.own == handle &&
                                  living_.contains(handle.index()) && subject_.pool.get(handle) == &walker;
            faults += is_right ? 0 : 1;
            ++visits;
            next = handle.index() + 1;
            for (std::uint64_t changes = random_.below(16) == 0 ? random_.below(6) : 0; changes > 0; --changes)
                change();
        });
        faults += has_skipped(UINT32_MAX) ? 1 : 0;
        --depth_;
    }

    bool is_filling = true;
    int faults = 0;
    int visits = 0;

private:
    detail::Random random_;
    int depth_ = 0;
    std::map<std::uint32_t, SlotHandle> living_;
    Subject subject_;
};

} // namespace

TEMPLATE_TEST_CASE("A loop visits just the objects in use, by index, whatever changes under it", "", OnePool,
                   ThreePools) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        LoopTrial<TestType> trial(seed);
        for (int round = 0; round < 40; ++round) {
            trial.is_filling = round % 20 < 12;
            for (int i = 0; i < 50; ++i)
                trial.change();
            trial.loop();
        }
        CAPTURE(seed);
        CHECK(trial.faults == 0);
        CHECK(trial.visits > 2000);
    }
}

TEST_CASE("A loop from a hook does not visit the object that the hook is about, unless it is in use") {
    std::vector<int> seen;
    std::function<void(Monster&)> count;
    const auto hook = [&count](Monster& monster) { count(monster); };
    Pool<Monster> pool(Monster{}, {.size = 0},
                       {.on_create = hook, .on_get = hook, .on_release = hook, .on_destroy = hook});
    count = [&](Monster& /*monster*/) {
        seen.push_back(0);
        pool.for_each([&](Monster& /*other*/) { ++seen.back(); });
    };
    pool.push(pool.pop());
    pool.trim(0);
    CHECK(seen == std::vector{0, 1, 0, 0});
}

} // namespace spawnwell::test
