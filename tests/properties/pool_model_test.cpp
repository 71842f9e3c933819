// Every pool, under random operations, against a map from handles to numbers.

#include "pool/types.hpp"
#include "properties/property.hpp"

#include <map>

namespace spawnwell::test {

namespace {

struct Item : Poolable {
    int number = 0;
};

constexpr std::size_t limit = 24;

struct PoolUnderTest {
    Handle<Item> take() { return pool.pop(); }
    bool give(Handle<Item> handle) { return pool.push(handle); }
    void each(auto visit) { pool.for_each(visit); }
    void tidy() { pool.trim(); }
    PoolCounts counts() { return pool.counts(); }
    Pool<Item> pool{Item{}, {.size = 5, .max = limit}};
};

struct DenseUnderTest {
    Handle<Item> take() { return pool.acquire(); }
    bool give(Handle<Item> handle) { return pool.release(handle); }
    void each(auto visit) { pool.update(visit); }
    void tidy() { pool.trim(); }
    PoolCounts counts() { return pool.counts(); }
    DensePool<Item> pool{{.size = 5, .max = limit}};
};

struct StaticUnderTest {
    Handle<Item> take() { return pool.pop<Item>(); }
    bool give(Handle<Item> handle) { return pool.push(handle); }
    void each(auto visit) { pool.for_each(visit); }
    void tidy() {}
    PoolCounts counts() { return pool.counts(); }
    StaticPool<Item, limit, Item> pool;
};

struct ManagerUnderTest {
    Handle<Item> take() { return pool.pop(id); }
    bool give(Handle<Item> handle) { return pool.push(handle); }
    void each(auto visit) { pool.for_each(visit); }
    void tidy() { pool.trim(); }
    PoolCounts counts() { return pool.counts(id); }
    PoolManager<Item> pool;
    PrefabId id = pool.create_pool("Item", Item{}, {.size = 5, .max = limit});
};

struct ObjectsUnderTest : ManagerUnderTest {
    Handle<Item> take() {
        ++spawned;
        return objects.spawn(id, spawned % 2, spawned % 3);
    }
    bool give(Handle<Item> handle) { return objects.kill(handle); }
    void each(auto visit) { objects.update(visit); }
    ObjectManager<Item> objects{pool, 2, 3};
    std::size_t spawned = 0;
};

template <class Subject>
class Trial {
public:
    void apply(unsigned choice) {
        const unsigned kind = choice % 32;
        if (kind < 17)
            take(true);
        else if (kind < 27)
            give(choice / 32);
        else if (kind < 30)
            loop(choice / 32);
        else if (kind == 30)
            subject_.tidy();
        else if (choice % 3 == 0)
            clear();
        compare();
    }

private:
    // Inside a loop, some pools free a released object's room only afterward.
    void take(bool room_is_exact) {
        const Handle<Item> handle = subject_.take();
        RC_ASSERT((handle ? model_.size() < limit : model_.size() == limit || !room_is_exact));
        if (!handle)
            return;
        RC_ASSERT(std::count(seen_.begin(), seen_.end(), handle) == 0);
        RC_ASSERT(subject_.pool[handle].number == 0);
        seen_.push_back(handle);
        model_[handle] = subject_.pool[handle].number = static_cast<int>(seen_.size());
    }

    void give(std::size_t which) {
        const Handle<Item> handle =
            seen_.empty() ? Handle<Item>{} : seen_[seen_.size() - 1 - which % std::min<std::size_t>(seen_.size(), 30)];
        RC_ASSERT(subject_.give(handle) == (model_.erase(handle) == 1));
    }

    // Whatever is there both before and after must be visited exactly once, and nothing that was given back.
    void loop(std::size_t pattern) {
        const auto before = model_;
        std::map<int, int> visits;
        subject_.each([&](Item& item) {
            const int number = item.number;
            RC_ASSERT(model_.contains(seen_[static_cast<std::size_t>(number - 1)]));
            ++visits[number];
            pattern = pattern * 31 + 7;
            if (pattern % 5 == 0)
                take(false);
            else if (pattern % 5 == 1)
                give(pattern / 5);
        });
        for (const auto& [handle, number] : before)
            RC_ASSERT((model_.contains(handle) ? visits[number] == 1 : visits[number] <= 1));
    }

    void clear() {
        subject_.pool.clear();
        model_.clear();
    }

    void compare() {
        for (const Handle<Item> handle : seen_) {
            const Item* item = subject_.pool.get(handle);
            RC_ASSERT((item != nullptr ? item->number : 0) == (model_.contains(handle) ? model_[handle] : 0));
        }
        const PoolCounts counts = subject_.counts();
        RC_ASSERT(counts.active == model_.size());
        RC_ASSERT(counts.active <= counts.all && counts.active <= counts.peak && counts.all <= limit);
    }

    Subject subject_;
    std::map<Handle<Item>, int> model_;
    std::vector<Handle<Item>> seen_;
};

} // namespace

TEMPLATE_TEST_CASE("A pool agrees with a simple model", "", PoolUnderTest, DenseUnderTest, StaticUnderTest,
                   ManagerUnderTest, ObjectsUnderTest) {
    check_property(150, [] {
        const auto choices =
            *rc::gen::container<std::vector<unsigned>>(rc::gen::resize(100, rc::gen::inRange(0U, 1U << 20U)));
        Trial<TestType> trial;
        for (const unsigned choice : choices)
            trial.apply(choice);
    });
}

} // namespace spawnwell::test
