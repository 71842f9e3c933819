#pragma once

#include "gui/common/fonts.hpp"
#include "gui/common/theme.hpp"
#include "spawnwell/chapter/arena.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace spawnwell::gui {

sf::Color to_sfml(Colour colour);
inline sf::FloatRect to_sfml(Rect rect) {
    return {{rect.left, rect.top}, {rect.width, rect.height}};
}

// From one set of coordinates to another.
struct Lens {
    Vec2 offset;
    float zoom = 1;

    [[nodiscard]] Vec2 apply(Vec2 at) const { return offset + at * zoom; }
    [[nodiscard]] Vec2 undo(Vec2 at) const { return (at - offset) * (1 / zoom); }
};

// Of one that has a radius of 1 and faces right.
std::vector<Vec2> corners_of(Arena::Shape shape);

struct TextStyle {
    enum class Align : std::uint8_t { left, centre, right };

    float size = 13;
    Colour colour = theme::text;
    bool bold = false;
    Align align = Align::left;
    // Longer text ends with an ellipsis.
    float max_width = 1e9;
};

// Gathers shapes and letters, and draws them in a few calls: drawn one by one, they are several times slower.
class Canvas {
public:
    // From the caller's coordinates to pixels.
    Lens lens;

    void rectangle(Rect rect, Colour colour);
    void rounded(Rect rect, float radius, Colour colour);
    void frame(Rect rect, float thickness, Colour colour);
    void line(Vec2 from, Vec2 to, float thickness, Colour colour);
    void circle(Vec2 centre, float radius, Colour colour) { glow(centre, radius, colour, 1); }
    // Its edge has `edge_share` of its middle's opacity.
    void glow(Vec2 centre, float radius, Colour colour, float edge_share = 0);
    void ring(Vec2 centre, float radius, float thickness, Colour colour);
    void shape(Arena::Shape shape, Vec2 centre, float radius, Vec2 facing, Colour colour);

    // `at.y` is the middle of the line. Gives the width.
    float text(Vec2 at, std::string_view utf8, const TextStyle& style = {});
    float text_width(std::string_view utf8, const TextStyle& style);

    // Stretched over the rectangle, and at once: flush what belongs below it first.
    void picture(sf::RenderTarget& target, const sf::Texture& texture, Rect rect) const;
    // Draws what has been gathered, the letters over the shapes.
    void flush(sf::RenderTarget& target);

private:
    void triangle(Vec2 a, Vec2 b, Vec2 c, Colour colour);
    void quad(Vec2 a, Vec2 b, Vec2 c, Vec2 d, Colour colour);
    [[nodiscard]] int segments(float radius) const;
    [[nodiscard]] unsigned pixel_size(const TextStyle& style) const;
    float advance(char32_t letter, const TextStyle& style);
    float put_letter(char32_t letter, Vec2 pixel, const TextStyle& style);

    Fonts fonts_;
    std::vector<sf::Vertex> shapes_;
    std::map<std::pair<const sf::Font*, unsigned>, std::vector<sf::Vertex>> letters_;
};

} // namespace spawnwell::gui
