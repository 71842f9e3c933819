#include "bench/peers.hpp"
#include "bench/work.hpp"

namespace spawnwell::bench {

namespace {

template <template <class> class Allocator>
void measure_allocator(const std::string& name, std::size_t largest = SIZE_MAX) {
    measure_references<Pointers<Body, Allocator<Body>>>(name, largest);
    measure_iteration<Pointers<Bullet, Allocator<Bullet>>>(name, largest);
    measure_iteration<Pointers<Bullet, Allocator<Bullet>, Loop::unrolled>>(name, largest);
}

template <template <class> class Container>
void measure_container(const std::string& name) {
    measure_references<Container<Body>>(name);
    measure_iteration<Container<Bullet>>(name);
}

const bool registered = [] {
    measure_references<OurPool<Body, Reset::off>>("Pool");
    measure_references<OurPool<Body, Reset::on>>("Pool with reset");
    measure_references<OurDensePool<Body, true>>("DensePool with handles");
    measure_iteration<OurPool<Bullet, Reset::off>>("Pool");
    measure_iteration<OurDensePool<Bullet, false>>("DensePool");
    measure_iteration<OurDensePool<Bullet, true>>("DensePool with handles");
    measure_iteration<Vector<Bullet, Loop::plain>>("std::vector");
    measure_iteration<Vector<Bullet, Loop::unrolled>>("std::vector");
    measure_container<NewAndErase>("new and delete");
    measure_allocator<StandardPool>("std::pmr pool");
#ifdef HAS_BOOST
    measure_allocator<BoostPool>("boost::pool");
    // It keeps its free list sorted, so each free takes time that grows with the pool.
    measure_allocator<BoostObjectPool>("boost::object_pool", 1000);
#endif
#ifdef HAS_FOONATHAN
    measure_allocator<FoonathanPool>("foonathan");
#endif
#ifdef HAS_COLONY
    measure_container<Colony>("plf::colony");
#endif
#ifdef HAS_ENTT
    measure_references<Entt<Body>>("entt::storage");
    measure_references<EnttInPlace<Body>>("entt::storage in place");
    measure_iteration<Entt<Bullet>>("entt::storage");
    measure_iteration<Entt<Bullet, Loop::unrolled>>("entt::storage");
#endif
    return true;
}();

} // namespace

} // namespace spawnwell::bench
