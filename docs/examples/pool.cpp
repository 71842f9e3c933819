// A Pool of objects that own memory, with a reset hook, a kept member and a lease.

#include <spawnwell/pool.hpp>

#include <iostream>
#include <string>

namespace {

struct Effect : spawnwell::Poolable {
    std::string label = "spark";
    float seconds_left = 2;
    spawnwell::Kept<int> uses; // a reset leaves this alone

    void init_before_inactive() override { ++*uses; }
};

} // namespace

int main() {
    spawnwell::Pool<Effect> effects(Effect{}, {.size = 8});

    const spawnwell::Handle<Effect> handle = effects.pop();
    effects[handle].label = "explosion";
    effects.push(handle); // the label is "spark" again
    const bool is_stale = effects.get(handle) == nullptr;

    const auto lease = effects.lease(); // returns itself at the end of the scope
    std::cout << lease->label << ", used " << *lease->uses << " time before, stale: " << is_stale << "\n";
}

// Prints: spark, used 1 time before, stale: 1
