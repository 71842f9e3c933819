// Live objects by level and layer. A dead one stays out of its pool while a turret still aims at it.

#include <spawnwell/pool.hpp>

#include <iostream>

namespace {

struct Object : spawnwell::Poolable {
    int hp = 1;
};

enum Level : std::size_t { forest, cave, level_count };
enum Layer : std::size_t { scenery, monsters, layer_count };

} // namespace

int main() {
    spawnwell::PoolManager<Object> pools;
    pools.create_pool("Tree", Object{});
    pools.create_pool("Wolf", Object{});

    spawnwell::ObjectManager<Object> objects(pools, level_count, layer_count);
    objects.spawn("Tree", forest, scenery);
    auto aimed_at = objects.hold(objects.spawn("Wolf", forest, monsters));

    objects.update(forest, monsters, [&](spawnwell::Handle<Object> handle, Object& wolf) {
        if (--wolf.hp == 0)
            objects.kill(handle); // it returns after the update, once nobody holds it
    });
    std::cout << "wolves out: " << pools.counts("Wolf").active;

    aimed_at.reset();
    objects.clear_level(forest);
    std::cout << ", then " << pools.outstanding().size() << " objects in all\n";
}

// Prints: wolves out: 1, then 0 objects in all
