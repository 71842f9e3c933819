#pragma once

#include "tools/sim/vec2.hpp"

#include <algorithm>
#include <cstdint>

namespace spawnwell::gui {

using sim::Vec2;

struct Rect {
    float left = 0;
    float top = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] float right() const { return left + width; }
    [[nodiscard]] float bottom() const { return top + height; }
    [[nodiscard]] Vec2 centre() const { return {left + width / 2, top + height / 2}; }
    [[nodiscard]] bool contains(Vec2 at) const {
        return at.x >= left && at.x < right() && at.y >= top && at.y < bottom();
    }
    [[nodiscard]] Rect inset(float by) const { return {left + by, top + by, width - 2 * by, height - 2 * by}; }
};

struct Colour {
    constexpr Colour() = default;
    constexpr explicit Colour(std::uint32_t rgb)
        : red(static_cast<float>(rgb >> 16U & 255U)), green(static_cast<float>(rgb >> 8U & 255U)),
          blue(static_cast<float>(rgb & 255U)) {}

    [[nodiscard]] constexpr Colour faded(float share) const {
        Colour faint = *this;
        faint.alpha *= std::clamp(share, 0.F, 1.F);
        return faint;
    }

    [[nodiscard]] constexpr Colour toward(Colour other, float share) const {
        Colour mixed = *this;
        mixed.red += (other.red - red) * share;
        mixed.green += (other.green - green) * share;
        mixed.blue += (other.blue - blue) * share;
        return mixed;
    }

    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 1;
};

namespace theme {
inline constexpr Colour night{0x0d1117};
inline constexpr Colour panel{0x151b24};
inline constexpr Colour raised{0x232c3a};
inline constexpr Colour free_slot{0x344054};
inline constexpr Colour ground{0x17261f};
inline constexpr Colour plain_ground{0x131a24};
inline constexpr Colour road{0x39392f};
inline constexpr Colour text{0xe6edf3};
inline constexpr Colour dim{0x93a1b3};
inline constexpr Colour white{0xffffff};
inline constexpr Colour in_use{0x5ad19a};
inline constexpr Colour grown{0xffb347};
inline constexpr Colour danger{0xff6b6b};
inline constexpr Colour accent{0x6cb6ff};
} // namespace theme

} // namespace spawnwell::gui
