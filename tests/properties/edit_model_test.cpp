// Random edits go to a Draft and to plain JSON side by side.

#include "properties/property.hpp"
#include "support/files.hpp"

#include "tools/edit/output_file.hpp"
#include "tools/edit/starter.hpp"

#include <nlohmann/json.hpp>

namespace spawnwell::test {

namespace {

using edit::Draft;
using edit::KeyPath;
using Json = nlohmann::ordered_json;

Json meaning_of(const Draft& draft) {
    return Json::parse(detail::json_text(draft.written()));
}

Json& at(Json& json, const KeyPath& path) {
    Json* inner = &json;
    for (const edit::Step& step : path)
        inner = step.index ? &(*inner)[*step.index] : &(*inner)[step.key];
    return *inner;
}

// The same chapter as people lay it out: as it is, or squeezed with comments and trailing commas, or with CRLF and
// tabs.
std::string laid_out(const std::string& text, int layout) {
    if (layout == 0)
        return text;
    const std::string plain = Json::parse(text, nullptr, true, true).dump(layout == 1 ? -1 : 1, '\t');
    std::string result = layout == 1 ? "" : "\xEF\xBB\xBF";
    bool is_in_text = false;
    for (const char letter : plain) {
        is_in_text = is_in_text != (letter == '"');
        if (!is_in_text && layout == 1 && (letter == ']' || letter == '}') && result.back() != '{' &&
            result.back() != '[')
            result += "/* , ] */,";
        result +=
            letter == '\n' ? std::string(result.size() % 3 == 0 ? " // \"c\": }\r\n" : "\r\n") : std::string(1, letter);
    }
    return result;
}

void move_in(Json& container, std::size_t from, std::size_t to) {
    std::vector<std::pair<std::string, Json>> members;
    for (const auto& member : container.items())
        members.emplace_back(member.key(), member.value());
    const auto moved = members[from];
    members.erase(members.begin() + static_cast<std::ptrdiff_t>(from));
    members.insert(members.begin() + static_cast<std::ptrdiff_t>(to), moved);
    container.clear();
    for (const auto& [key, value] : members)
        (container.is_array() ? container[container.size()] : container[key]) = value;
}

void edit_both(Draft& draft, Json& model, std::uint32_t where, std::uint32_t how) {
    std::vector<std::pair<KeyPath, std::size_t>> places;
    edit::walk(draft.written(), [&](const KeyPath& path, const edit::Shape&, const edit::Member& member) {
        places.emplace_back(path, &member - edit::find_node(&draft.written(), edit::parent_of(path))->members.data());
    });
    if (places.empty())
        return;
    const auto [path, place] = places[where % places.size()];
    Json& container = at(model, edit::parent_of(path));
    const std::array values{"7",  "-0.5", "\"A\"", "\"숲 \\\" // \"", "true", "[1, 2]", "{ \"start\": 1, \"add\": 2 }",
                            "[]", "{}"};
    const char* value = values[how / 6 % values.size()];
    const auto position =
        container.is_array() ? container.begin() + static_cast<std::ptrdiff_t>(place) : container.end();
    if (how % 6 == 0) {
        draft.set(path, value);
        at(model, path) = Json::parse(value);
    } else if (how % 6 == 1) {
        draft.erase(path);
        container.is_array() ? container.erase(place) : static_cast<void>(container.erase(path.back().key));
    } else if (how % 6 == 2) {
        draft.move(path, how / 6 % container.size());
        move_in(container, place, how / 6 % container.size());
    } else if (container.is_object()) {
        draft.set(edit::parent_of(path) / "notes", value);
        container["notes"] = Json::parse(value);
    } else if (how % 6 == 3) {
        draft.duplicate(path);
        container.insert(position, Json(*position));
    } else {
        draft.insert(path, value);
        container.insert(position, Json::parse(value));
    }
}

} // namespace

TEST_CASE("Any series of edits, saved and read again, is the edited chapter, and undoing them restores every byte") {
    std::vector<std::string> chapters{edit::starter_chapter("New", "chapter.schema.json")};
    for (const char* name : {"boss-wave", "endless-rounds", "points-budget", "small-pool"})
        chapters.push_back(read_file(root / "data/examples" / (name + std::string(".json"))));
    Scratch folder;
    check_property(300, [&](const std::vector<std::pair<std::uint32_t, std::uint32_t>>& edits, std::uint8_t choice) {
        const std::string original = laid_out(chapters[choice % chapters.size()], choice % 3);
        Draft draft(folder.write("level.json", original));
        Json model = meaning_of(draft);
        for (const auto& [where, how] : std::span(edits).first(std::min<std::size_t>(edits.size(), 30))) {
            edit_both(draft, model, where, how);
            RC_ASSERT(meaning_of(draft).dump() == model.dump());
        }
        edit::OutputFile file(draft.file());
        file.write(draft.bytes());
        file.commit();
        const Draft again(draft.file());
        RC_ASSERT(meaning_of(again).dump() == model.dump());
        RC_ASSERT(again.result().diagnostics.size() == draft.result().diagnostics.size());
        while (draft.undo()) {
        }
        RC_ASSERT(draft.bytes() == original);
        while (draft.redo()) {
        }
        RC_ASSERT(draft.bytes() == again.bytes());
    });
}

} // namespace spawnwell::test
