#include "tools/exchange/tiled.hpp"

#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::exchange {

namespace {

class JsonMap {
public:
    explicit JsonMap(edit::Report& report) : report_(report) {}

    void add_layers(const edit::Node& group, Position offset) {
        for (const edit::Member& layer : list(group, "layers")) {
            const Position own{offset.x + number(*layer.value, "offsetx"), offset.y + number(*layer.value, "offsety")};
            for (const edit::Member& object : list(*layer.value, "objects"))
                add_object(*object.value, own);
            add_layers(*layer.value, own);
        }
    }

    std::vector<MapObject> objects;

private:
    static std::span<const edit::Member> list(const edit::Node& object, std::string_view key) {
        return object.find(key) != nullptr ? object.find(key)->value->members : std::span<edit::Member>();
    }

    double number(const edit::Node& object, std::string_view key) {
        const edit::Member* member = object.find(key);
        if (member != nullptr && !member->value->is(edit::Node::Kind::number))
            report_.add(Code::bad_value, member->value->place, fmt::format("{} must be a number", in_quotes(key)));
        return member != nullptr ? member->value->number : 0;
    }

    void add_object(const edit::Node& node, Position offset) {
        using enum MapObject::Shape;
        MapObject object{node.find("name") != nullptr ? std::string(node.find("name")->value->text) : "", node.place};
        for (const MapObject::Shape shape : {point, ellipse, polyline, polygon, text, capsule}) {
            const edit::Member* mark = node.find(name_of(shape));
            if (mark != nullptr && (!mark->value->is(edit::Node::Kind::boolean) || mark->value->truth))
                object.shape = shape;
        }
        object.shape = node.find("template") != nullptr ? from_template
                       : node.find("gid") != nullptr    ? tile
                                                        : object.shape;
        object.origin = {offset.x + number(node, "x"), offset.y + number(node, "y")};
        object.width = number(node, "width");
        object.height = number(node, "height");
        object.degrees = number(node, "rotation");
        for (const edit::Member& corner : list(node, "polyline"))
            object.corners.push_back({number(*corner.value, "x"), number(*corner.value, "y")});
        objects.push_back(std::move(object));
    }

    edit::Report& report_;
};

} // namespace

std::vector<MapObject> read_tmj(std::string_view text, edit::Report& report) {
    edit::Document document;
    edit::Node* root = nullptr;
    JsonMap map(report);
    if (const auto fault = edit::parse_json(text, 0, document, root))
        report.add(fault->code, {0, static_cast<std::uint32_t>(fault->offset)}, fault->message, fault->fix);
    else if (root->find("layers") == nullptr)
        report.add(Code::missing_key, root->place, "this is not a Tiled map: it has no \"layers\"");
    else
        map.add_layers(*root, {});
    return std::move(map.objects);
}

} // namespace spawnwell::exchange
