#include "tools/exchange/tiled.hpp"

#include <stdexcept>

#ifdef SPAWNWELL_HAS_PUGIXML

#include "tools/internals/text.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace spawnwell::exchange {

namespace {

class XmlMap {
public:
    explicit XmlMap(edit::Report& report) : report_(report) {}

    void add_layers(pugi::xml_node group, Position offset, int depth) {
        if (depth > limits::nesting)
            return report_.add(Code::over_limit, place_of(group),
                               fmt::format("groups may go {} deep at most", limits::nesting));
        for (const pugi::xml_node layer : group.children()) {
            const std::string_view kind = layer.name();
            if (kind != "objectgroup" && kind != "group")
                continue;
            const Position own{offset.x + number(layer, "offsetx"), offset.y + number(layer, "offsety")};
            for (const pugi::xml_node object : layer.children("object"))
                add_object(object, own);
            add_layers(layer, own, depth + 1);
        }
    }

    std::vector<MapObject> objects;

private:
    static Place place_of(pugi::xml_node node) { return {0, static_cast<std::uint32_t>(node.offset_debug())}; }

    // pugixml's own numbers go by the locale, and are 0 after a fault.
    double checked(pugi::xml_node node, std::string_view written) {
        const auto parsed = edit::parse_number(written);
        if (!parsed)
            report_.add(Code::bad_value, place_of(node), fmt::format("{} is not a number", in_quotes(written)));
        return parsed.value_or(0);
    }

    double number(pugi::xml_node node, const char* key) { return checked(node, node.attribute(key).as_string("0")); }

    void add_object(pugi::xml_node node, Position offset) {
        using enum MapObject::Shape;
        MapObject object{node.attribute("name").value(), place_of(node)};
        for (const MapObject::Shape shape : {point, ellipse, polyline, polygon, text, capsule}) {
            if (!node.child(std::string(name_of(shape)).c_str()).empty())
                object.shape = shape;
        }
        object.shape = !node.attribute("template").empty() ? from_template
                       : !node.attribute("gid").empty()    ? tile
                                                           : object.shape;
        object.origin = {offset.x + number(node, "x"), offset.y + number(node, "y")};
        object.width = number(node, "width");
        object.height = number(node, "height");
        object.degrees = number(node, "rotation");
        std::istringstream corners(node.child("polyline").attribute("points").value());
        for (std::string corner; corners >> corner;) {
            const std::size_t comma = std::min(corner.find(','), corner.size() - 1);
            object.corners.push_back({checked(node, corner.substr(0, comma)), checked(node, corner.substr(comma + 1))});
        }
        objects.push_back(std::move(object));
    }

    edit::Report& report_;
};

} // namespace

std::vector<MapObject> read_tmx(std::string_view text, edit::Report& report) {
    pugi::xml_document document;
    XmlMap map(report);
    if (const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !parsed)
        report.add(Code::syntax, {0, static_cast<std::uint32_t>(parsed.offset)},
                   fmt::format("this is not whole XML: {}", parsed.description()));
    else if (document.child("map").empty())
        report.add(Code::missing_key, {0, 0}, "this is not a Tiled map: it has no <map>");
    else
        map.add_layers(document.child("map"), {}, 0);
    return std::move(map.objects);
}

} // namespace spawnwell::exchange

#else

namespace spawnwell::exchange {

std::vector<MapObject> read_tmx(std::string_view /*text*/, edit::Report& /*report*/) {
    throw std::runtime_error("this program was built without pugixml, so it cannot read .tmx; save the map as .tmj");
}

} // namespace spawnwell::exchange

#endif
