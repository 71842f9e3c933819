#include "tools/edit/overlay.hpp"
#include "tools/exchange/exchange.hpp"
#include "tools/exchange/tiled.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>
#include <set>

namespace spawnwell::exchange {

namespace {

using MapShape = MapObject::Shape;

std::string pair_text(double x, double y) {
    const auto rounded = [](double number) { return number_text(std::round(number * 1e6) / 1e6 + 0.0); };
    return fmt::format("[{}, {}]", rounded(x), rounded(y));
}

// Of a spot that is given from the object's origin.
std::string spot_text(const MapObject& object, Position spot) {
    const double angle = object.degrees * std::numbers::pi / 180;
    return pair_text(object.origin.x + spot.x * std::cos(angle) - spot.y * std::sin(angle),
                     object.origin.y + spot.x * std::sin(angle) + spot.y * std::cos(angle));
}

std::map<std::string_view, const edit::Node*> entries_by_name(const edit::Node* map) {
    std::map<std::string_view, const edit::Node*> entries;
    for (const edit::Member& member : map != nullptr ? map->members : std::span<edit::Member>())
        entries[member.key] = member.value;
    return entries;
}

class MapImport {
public:
    MapImport(const edit::Draft& draft, edit::Report& report)
        : report_(report), has_arena_(draft.find({"arena"}) != nullptr),
          points_(entries_by_name(draft.find({"points"}))), lanes_(entries_by_name(draft.find({"arena", "lanes"}))) {}

    void add(const MapObject& object) {
        const bool is_circle = object.shape == MapShape::ellipse && std::abs(object.width - object.height) < 0.01;
        if (object.shape == MapShape::from_template)
            pass_over(object, "is made from a template", "In Tiled, choose Detach for it.");
        else if (object.name.empty())
            return;
        else if (object.shape == MapShape::point || object.shape == MapShape::rectangle || is_circle)
            add_point(object);
        else if (object.shape == MapShape::polyline && has_arena_)
            add_lane(object);
        else if (object.shape == MapShape::polyline)
            pass_over(object, "is a polyline", "Give the chapter an \"arena\", and it becomes a lane.");
        else
            pass_over(object, fmt::format("is of the kind \"{}\"", name_of(object.shape)),
                      "Only a point, a circle, a rectangle or a polyline is imported.");
    }

    void apply(edit::Draft& draft) const {
        // One key at a time, since two cuts in one object could overlap.
        for (const auto& [key, points] : outdated_) {
            edit::Splicer splicer(draft.text());
            for (const auto& [name, point] : entries_by_name(edit::find_node(&draft.written(), {"points"}))) {
                const edit::Member* member = edit::find_member(*point, {edit::Type::point}, key);
                if (member != nullptr && points.contains(name))
                    splicer.erase(*point, static_cast<std::size_t>(member - point->members.data()));
            }
            draft.set_text(splicer.result());
        }
        overlay_.apply(draft);
    }

    std::vector<Change> changes;

private:
    void pass_over(const MapObject& object, std::string_view what, std::string fix) {
        report_.add(Code::passed_over, object.place,
                    fmt::format("{} {}, and is passed over",
                                object.name.empty() ? "this object" : in_quotes(object.name), what),
                    std::move(fix));
    }

    void note(std::string_view kind, const MapObject& object, bool is_new) {
        if (!seen_.emplace(kind, object.name).second)
            report_.add(Code::duplicate_key, object.place,
                        fmt::format("the map has two {}s named {}", kind, in_quotes(object.name)),
                        "Rename one in Tiled.");
        changes.push_back({kind, object.name, is_new});
    }

    void add_point(const MapObject& object) {
        const auto known = points_.find(object.name);
        note("point", object, known == points_.end());
        const bool has_area = object.shape != MapShape::point && (object.width > 0 || object.height > 0);
        std::string position = spot_text(object, has_area ? Position{object.width / 2, object.height / 2} : Position{});
        // A map has no heights.
        const edit::Member* old = known != points_.end() ? known->second->find("position") : nullptr;
        if (old != nullptr && old->value->members.size() == 3)
            position.insert(position.size() - 1, ", " + edit::json_text(*old->value->members[2].value));
        overlay_.set({"points", object.name, "position"}, std::move(position));
        if (has_area && object.shape == MapShape::ellipse) {
            overlay_.set({"points", object.name, "radius"}, number_text(object.width / 2));
            outdated_["size"].insert(object.name);
        } else if (has_area) {
            add_box(object);
        }
    }

    void add_box(const MapObject& object) {
        const double quarters = std::round(object.degrees / 90);
        if (object.degrees != quarters * 90)
            report_.add(
                Code::passed_over, object.place,
                fmt::format("the slant of {} is passed over, since a point's box has none", in_quotes(object.name)));
        const bool lies_across = std::fmod(quarters, 2) != 0;
        overlay_.set({"points", object.name, "size"},
                     lies_across ? pair_text(object.height, object.width) : pair_text(object.width, object.height));
        for (const char* key : {"radius", "innerRadius", "spread"})
            outdated_[key].insert(object.name);
    }

    void add_lane(const MapObject& object) {
        note("lane", object, !lanes_.contains(object.name));
        std::vector<std::string> corners(object.corners.size());
        std::transform(object.corners.begin(), object.corners.end(), corners.begin(),
                       [&object](Position corner) { return spot_text(object, corner); });
        overlay_.set({"arena", "lanes", object.name}, fmt::format("[{}]", fmt::join(corners, ", ")));
    }

    edit::Report& report_;
    bool has_arena_;
    std::map<std::string_view, const edit::Node*> points_;
    std::map<std::string_view, const edit::Node*> lanes_;
    std::set<std::pair<std::string_view, std::string>> seen_;
    edit::Overlay overlay_;
    // By key, the points whose new shape has no use for it.
    std::map<std::string_view, std::set<std::string, std::less<>>> outdated_;
};

} // namespace

std::string_view name_of(MapShape shape) {
    constexpr auto names = std::to_array<std::string_view>(
        {"rectangle", "point", "ellipse", "polyline", "polygon", "text", "tile", "capsule", "template"});
    return names.at(static_cast<std::size_t>(shape));
}

Imported import_map(edit::Draft& draft, const std::filesystem::path& file, std::string bytes) {
    edit::Sources sources;
    edit::Source& source = sources.files.emplace_back();
    source.path = file;
    edit::Report report;
    MapImport map(draft, report);
    if (const auto fault = edit::decode(std::move(bytes), source)) {
        report.add(fault->code, {0, static_cast<std::uint32_t>(fault->offset)}, fault->message, fault->fix);
    } else {
        const bool is_xml = same_word(path_text(file.extension()), ".tmx");
        for (const MapObject& object : is_xml ? read_tmx(source.text, report) : read_tmj(source.text, report))
            map.add(object);
    }
    if (report.error_count() > 0)
        return {{}, report.finish(&sources)};
    map.apply(draft);
    Imported imported{std::move(map.changes), report.finish(&sources)};
    const std::vector<Diagnostic>& own = draft.result().diagnostics;
    imported.diagnostics.insert(imported.diagnostics.end(), own.begin(), own.end());
    return imported;
}

} // namespace spawnwell::exchange
