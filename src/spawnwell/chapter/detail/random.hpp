#pragma once

#include <cstdint>
#include <string_view>

namespace spawnwell::detail {

// SplitMix64, with its own mapping to ranges: the standard's distributions differ between libraries.
class Random {
public:
    constexpr Random() = default;
    constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
        return bits ^ bits >> 31U;
    }

    // From 0 up to but not including 1.
    constexpr double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    // From 0 to `count` - 1.
    constexpr std::uint64_t below(std::uint64_t count) { return next() % count; }

    // An independent stream. This one is not advanced.
    [[nodiscard]] constexpr Random branch(std::uint64_t salt) const {
        return Random(Random(Random(state_).next() ^ salt).next());
    }

    [[nodiscard]] constexpr std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

// FNV-1a.
class Hash {
public:
    constexpr Hash& add(std::uint64_t number) {
        for (unsigned shift = 0; shift < 64; shift += 8)
            add_byte(number >> shift & 0xFFU);
        return *this;
    }

    constexpr Hash& add(std::string_view text) {
        for (const char letter : text)
            add_byte(static_cast<unsigned char>(letter));
        add_byte(0xFF);
        return *this;
    }

    [[nodiscard]] constexpr std::uint64_t value() const { return value_; }

private:
    constexpr void add_byte(std::uint64_t byte) { value_ = (value_ ^ byte) * 0x100000001B3U; }

    std::uint64_t value_ = 0xCBF29CE484222325U;
};

} // namespace spawnwell::detail
