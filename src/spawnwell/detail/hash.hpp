#pragma once

#include <cstdint>
#include <string_view>

namespace spawnwell::detail {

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
