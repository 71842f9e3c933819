#pragma once

#include "tools/internals/reader.hpp"

// The named objects of a Tiled map, from either of its formats.

namespace spawnwell::exchange {

struct MapObject {
    enum class Shape : std::uint8_t {
        rectangle,
        point,
        ellipse,
        polyline,
        polygon,
        text,
        tile,
        capsule,
        from_template
    };

    std::string name;
    Place place;
    Shape shape = Shape::rectangle;
    // With the offsets of its layers. A rectangle and an ellipse reach right and down from here.
    Position origin = {};
    double width = 0;
    double height = 0;
    // Clockwise round the origin.
    double degrees = 0;
    // From the origin.
    std::vector<Position> corners = {};
};

// Tiled's own name for it, which is also its element's or its key's.
std::string_view name_of(MapObject::Shape shape);

// Each reads the text of file 0. The first throws std::runtime_error in a build without pugixml.
std::vector<MapObject> read_tmx(std::string_view text, edit::Report& report);
std::vector<MapObject> read_tmj(std::string_view text, edit::Report& report);

} // namespace spawnwell::exchange
