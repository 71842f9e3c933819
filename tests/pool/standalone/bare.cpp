// Every pool with no exceptions and no RTTI, and with generations that run out after four uses at most.

#include <spawnwell/pool.hpp>

#include <cstdio>
#include <set>

namespace {

using namespace spawnwell;

struct Thing : Poolable {};
struct Derived : Thing {};

// True if `uses` pops all gave new handles, over several slots, and every old handle stayed stale.
template <class Pop, class Push>
bool retires(const char* name, std::size_t uses, Pop pop, Push push) {
    std::set<Handle<Thing>> seen;
    std::set<std::uint32_t> slots;
    bool sound = true;
    for (std::size_t i = 0; i < uses; ++i) {
        const Handle<Thing> handle = pop();
        for (const Handle<Thing> old : seen)
            sound = sound && !push(old);
        sound = sound && handle && handle.generation() < 10 && seen.insert(handle).second && push(handle);
        slots.insert(handle.index());
    }
    sound = sound && slots.size() >= uses / 4;
    std::printf("%s: %s\n", name, sound ? "slots retire" : "FAILED");
    return sound;
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape)
    Pool<Thing> pool(Thing{}, PoolOptions::fixed(1));
    DensePool<Thing> dense(PoolOptions::fixed(1));
    StaticPool<Thing, 10, Derived> fixed;
    // With this seed, its slots have all four uses.
    fixed.seed_handles(6);
    PoolManager<Thing> manager;
    manager.create_pool("Thing", Derived{}, PoolOptions::fixed(1));
    ObjectManager<Thing> objects(manager, 1, 1);

    const auto pop_after_trimming = [&] {
        pool.trim(0);
        return pool.pop();
    };
    bool sound = retires("Pool", 40, pop_after_trimming, [&](auto handle) { return pool.push(handle); });
    sound &= retires(
        "DensePool", 40, [&] { return dense.acquire(); }, [&](auto handle) { return dense.release(handle); });
    sound &= retires(
        "StaticPool", 40, [&] { return fixed.pop<Derived>(); }, [&](auto handle) { return fixed.push(handle); });
    sound &= retires(
        "PoolManager", 40, [&] { return manager.pop("Thing"); }, [&](auto handle) { return manager.push(handle); });
    sound &= retires(
        "ObjectManager", 40, [&] { return objects.spawn("Thing", 0, 0); },
        [&](auto handle) { return objects.kill(handle); });
    return sound && !fixed.pop<Derived>() ? 0 : 1;
}
