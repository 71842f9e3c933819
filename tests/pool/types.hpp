#pragma once

#include "spawnwell/pool.hpp"

#include <stdexcept>
#include <string>
#include <vector>

namespace spawnwell::test {

// Counts its kind, and throws when told to.
struct Counted {
    static inline int alive = 0;
    static inline int made = 0;
    // The copy or assignment after this many throws.
    static inline int throws_after = -1;

    static void tick() {
        if (throws_after >= 0 && throws_after-- == 0)
            throw std::runtime_error("on purpose");
    }

    Counted() { count(); }
    Counted(const Counted& /*other*/) {
        tick();
        count();
    }
    Counted& operator=(const Counted& /*other*/) { // NOLINT(*-self-assignment)
        tick();
        return *this;
    }
    ~Counted() { --alive; }

private:
    static void count() {
        ++alive;
        ++made;
    }
};

struct Monster : Poolable { // NOLINT(bugprone-exception-escape): its copies throw on purpose
    Monster() = default;
    explicit Monster(int health) : hp(health) {}

    [[nodiscard]] virtual std::string kind() const { return "monster"; }

    int hp = 100;
    std::string name = "a name that is too long for a small string";
    std::vector<int> buffs;
    Counted counted;
    Kept<std::vector<int>> hp_at_each_push;

protected:
    void init_after_create() override {
        buffs.reserve(8);
        hp_at_each_push->reserve(64);
    }
    void init_before_inactive() override {
        if (hp_at_each_push->size() < 64)
            hp_at_each_push->push_back(hp);
    }
};

struct Padding {
    virtual ~Padding() = default;
    double filler = 0;
};

// Its Monster is not at its start, and it is over-aligned.
struct alignas(128) Archer : Padding, Monster { // NOLINT(bugprone-exception-escape)
    [[nodiscard]] std::string kind() const override { return "archer"; }
    int arrows = 12;
};

template <class T>
bool is_aligned(const T* object, std::size_t alignment) {
    return reinterpret_cast<std::uintptr_t>(object) % alignment == 0;
}

} // namespace spawnwell::test
