#include "bench/reuse.hpp"

#include "spawnwell/pool.hpp"

namespace spawnwell::bench {

namespace {

// The floor: `object = original` and no more.
struct ByAssignment {
    explicit ByAssignment(std::size_t size) { all.reserve(size); }
    Owner* make() { return &all.emplace_back(original); }
    void finish(Owner* monster) const { *monster = original; }
    static Owner* renew(Owner* monster) { return monster; }
    static Owner& at(Owner* monster) { return *monster; }

    Owner original;
    std::vector<Owner> all;
};

struct ByPool {
    explicit ByPool(std::size_t size) : pool(Owner{}, PoolOptions::fixed(size)) {}
    Handle<Owner> make() { return pool.pop(); }
    void finish(Handle<Owner> monster) { pool.push(monster); }
    Handle<Owner> renew(Handle<Owner>& monster) { return monster = make(); }
    Owner& at(Handle<Owner> monster) { return pool[monster]; }

    Pool<Owner> pool;
};

struct ByManager {
    struct Monster : Poolable, Owner {};

    explicit ByManager(std::size_t size) : prefab(pools.create_pool("Monster", Monster{}, PoolOptions::fixed(size))) {}
    Handle<Monster> make() { return pools.pop(prefab); }
    void finish(Handle<Monster> monster) { pools.push(monster); }
    Handle<Monster> renew(Handle<Monster>& monster) { return monster = make(); }
    Owner& at(Handle<Monster> monster) { return pools[monster]; }

    PoolManager<Monster> pools;
    PrefabId prefab;
};

const bool registered = [] {
    measure_reuse<ByPool>("Pool");
    measure_reuse<ByManager>("PoolManager");
    measure_reuse<ByAssignment>("assignment");
    measure_reuse<ByNewAndDelete>("new and delete");
    return true;
}();

} // namespace

} // namespace spawnwell::bench
