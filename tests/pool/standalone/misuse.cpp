// Misuses a pool in the way that its argument names. With a MISTAKE_ macro, it must not compile.

#include <spawnwell/pool.hpp>

#include <array>
#include <cstdio>
#include <string_view>

namespace {

using namespace spawnwell;

struct Thing : Poolable {
    int number = 7;
};
struct Listed : Thing {};
struct Unlisted : Thing {};
struct Large : Thing {
    std::array<int, 99> numbers{};
};

template <class Owner, class Return>
int misuse(std::string_view how, Owner& pool, Handle<Thing> handle, Return give_back) {
    const volatile int* number = &pool[handle].number;
    give_back(handle);
    return how == "index" ? pool[handle].number : *number;
}

} // namespace

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    if (argc != 3)
        return 2;
    const std::string_view kind = argv[1];
    Pool<Thing> pool(Thing{});
    DensePool<Thing> dense;
    PoolManager<Thing> manager;
    StaticPool<Thing, 2, Listed> fixed;
    manager.create_pool("Thing", Thing{});
    if (kind == "Pool")
        misuse(argv[2], pool, pool.pop(), [&](auto handle) { pool.push(handle); });
    else if (kind == "DensePool")
        misuse(argv[2], dense, dense.acquire(), [&](auto handle) { dense.release(handle); });
    else if (kind == "PoolManager")
        misuse(argv[2], manager, manager.pop("Thing"), [&](auto handle) { manager.push(handle); });
    else
        misuse(argv[2], fixed, fixed.pop<Listed>(), [&](auto handle) { fixed.push(handle); });
    std::puts("unnoticed");

#if defined(MISTAKE_UNLISTED)
    (void)fixed.pop<Unlisted>();
#elif defined(MISTAKE_TOO_LARGE)
    (void)fixed.pop<Large>();
#elif defined(MISTAKE_UNRELATED)
    StaticPool<Thing, 2, Listed, std::string_view> unrelated;
#elif defined(MISTAKE_NOT_COPYABLE)
    Pool<std::unique_ptr<int>> not_copyable(std::unique_ptr<int>{});
#elif defined(MISTAKE_NOT_POOLABLE)
    PoolManager<std::string_view> not_poolable;
#endif
}
