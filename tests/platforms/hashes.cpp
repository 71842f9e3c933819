// Prints tests/sim/golden.json, as this build works it out. Run it in `data`, with the chapters as arguments.

#include <spawnwell/sim/play.hpp>
#include <spawnwell/spawnwell.hpp>

#include <iostream>

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        spawnwell::EventHash hash;
        const auto add = [&hash](const spawnwell::Event& event, const spawnwell::Scheduler& scheduler) {
            hash.add(event, scheduler.table());
        };
        spawnwell::sim::play(*spawnwell::load_chapter(argv[i]), std::chrono::seconds(120), {}, add);
        std::cout << (i == 1 ? "{" : ",") << "\n  \"" << argv[i] << "\": \"" << hash.text() << '"';
    }
    std::cout << "\n}\n";
}
