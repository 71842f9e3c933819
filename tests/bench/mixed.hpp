#pragma once

#include "bench/work.hpp"

// Three types of 56, 64 and 72 bytes behind one base. Each object is fresh when it is taken.

namespace spawnwell::bench {

// `Root` has 16 bytes, and a virtual destructor.
template <class Root>
struct Family {
    struct Base : Root {
        float x = 0, y = 0, vx = 1, vy = 2;
        std::array<std::uint32_t, 4> words{100, 100, 1, 0};
    };
    struct Melee : Base {
        std::array<float, 3> swing{1, 2, 3};
    };
    struct Ranged : Base {
        std::array<float, 5> shot{1, 2, 3, 4, 5};
    };
    struct Caster : Base {
        std::array<float, 7> spell{1, 2, 3, 4, 5, 6, 7};
    };
};

// What a game with no pools has in place of a Poolable.
struct HeapObject {
    virtual ~HeapObject() = default;
    bool is_active = true;
};

struct MixedOnHeap : Family<HeapObject> {
    using Ref = Base*;

    explicit MixedOnHeap(std::size_t /*size*/) {}
    static Ref create(std::uint32_t number) {
        return number % 3 == 0 ? Ref{new Melee} : number % 3 == 1 ? Ref{new Ranged} : Ref{new Caster};
    }
    static void destroy(Ref object) { delete object; }
    static Base& at(Ref object) { return *object; }
};

template <class Subject>
void measure_mixed(const std::string& name) {
    for (const std::size_t size : sizes)
        measure<Churn<Subject>>("mixed", size, name, size < 1'000'000 ? 6 : 1);
}

} // namespace spawnwell::bench
