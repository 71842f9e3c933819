#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    spawnwell::test::SPAWNWELL_TARGET({reinterpret_cast<const char*>(data), size});
    return 0;
}
