#pragma once

#include "spawnwell/detail/random.hpp"

#include <benchmark/benchmark.h>

#include <memory>
#include <string>

namespace spawnwell::bench {

using detail::Random;

// Registers "work/size/subject". A `Trial` is set up once and warmed, then its `run()` is timed: that gives the
// number of items that it handled, and the report divides by it. One trial exists at a time, to bound the memory.
template <class Trial, class... Arguments>
void measure(const std::string& work, std::size_t size, const std::string& subject, std::int64_t runs,
             Arguments... arguments) {
    const auto timed = [=](benchmark::State& state) {
        const auto trial = std::make_unique<Trial>(size, arguments...);
        benchmark::DoNotOptimize(trial->run());
        std::size_t items = 0;
        for ([[maybe_unused]] auto run : state) {
            if constexpr (requires { trial->prepare(); }) {
                state.PauseTiming();
                trial->prepare();
                state.ResumeTiming();
            }
            items += trial->run();
            benchmark::ClobberMemory();
        }
        if constexpr (requires { trial->overhead(); })
            state.counters["overhead"] = trial->overhead();
        state.counters["items"] = static_cast<double>(items) / static_cast<double>(state.iterations());
    };
    benchmark::RegisterBenchmark((work + "/" + std::to_string(size) + "/" + subject).c_str(), timed)->Iterations(runs);
}

// How many passes over `size` items make about `items` in all.
inline std::int64_t runs_for(std::size_t items, std::size_t size) {
    return static_cast<std::int64_t>(std::max<std::size_t>(items / size, 1));
}

} // namespace spawnwell::bench
