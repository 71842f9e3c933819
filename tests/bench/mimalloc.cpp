#include "bench/mixed.hpp"
#include "bench/reuse.hpp"
#include "bench/subjects.hpp"

#include <mimalloc-new-delete.h>

namespace spawnwell::bench {

namespace {

template <class T>
struct Mimalloc {
    explicit Mimalloc(std::size_t /*size*/) {}
    static void* allocate() { return mi_malloc_small(sizeof(T)); }
    static void deallocate(T* object) { mi_free(object); }
};

const bool registered = [] {
    measure_references<Pointers<Body, Mimalloc<Body>>>("mimalloc");
    measure_iteration<Pointers<Bullet, Mimalloc<Bullet>>>("mimalloc");
    measure_iteration<Pointers<Bullet, Mimalloc<Bullet>, Loop::unrolled>>("mimalloc");
    measure_mixed<MixedOnHeap>("mimalloc");
    measure_reuse<ByNewAndDelete>("mimalloc");
    return true;
}();

} // namespace

} // namespace spawnwell::bench
