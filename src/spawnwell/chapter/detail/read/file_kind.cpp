#include "spawnwell/chapter/detail/read/file_kind.hpp"

#include "spawnwell/chapter/detail/json/parse.hpp"
#include "spawnwell/chapter/detail/keys.hpp"

namespace spawnwell::detail {

namespace {

bool is_any_of(std::string_view written, std::string_view words) {
    while (!words.empty()) {
        if (same_word(written, take_word(words)))
            return true;
    }
    return false;
}

// An object with a key that a spawner or a wave must have, or a list with such an object.
bool looks_like_schedule(const Node& node) {
    return std::any_of(node.members.begin(), node.members.end(), [&](const Member& member) {
        return node.is(Node::Kind::list) ? looks_like_schedule(*member.value)
                                         : is_any_of(member.key, "prefab squad bag spawners");
    });
}

// As a tsconfig.json's `include` has.
bool has_wildcard(const Node& node) {
    return (node.is(Node::Kind::text) && node.text.find('*') != std::string_view::npos) ||
           std::any_of(node.members.begin(), node.members.end(),
                       [](const Member& one) { return has_wildcard(*one.value); });
}

bool names_json_files(const Node& node) {
    if (node.is(Node::Kind::text))
        return node.text.size() > 5 && same_word(node.text.substr(node.text.size() - 5), ".json");
    return std::any_of(node.members.begin(), node.members.end(),
                       [](const Member& one) { return names_json_files(*one.value); });
}

bool marks_a_chapter(const Member& member) {
    const Node& value = *member.value;
    if (is_any_of(member.key, "prefabs poolSize maxAlive"))
        return true;
    if (same_word(member.key, "include"))
        return names_json_files(value) && !has_wildcard(value);
    if (is_any_of(member.key, "spawners waves")) {
        const auto is_object = [](const Member& one) { return one.value->is(Node::Kind::object); };
        return value.is(Node::Kind::object) || std::any_of(value.members.begin(), value.members.end(), is_object);
    }
    Nearest nearest(member.key);
    nearest.consider("spawners");
    nearest.consider("waves");
    return !nearest.best().empty() && looks_like_schedule(value);
}

// Nothing unless the text is JSON.
std::optional<FileKind> kind_of_json(std::string_view text) {
    Document document;
    Node* root = nullptr;
    if (parse_json(text, 0, document, root))
        return {};
    if (!root->is(Node::Kind::object))
        return FileKind::other_program;
    const auto is_plain_key = [](const Member& member) {
        const Node& value = *member.value;
        const bool is_other_version =
            same_word(member.key, "version") && (!value.is(Node::Kind::number) || value.number > format_version);
        return find_key(Type::chapter, member.key) != nullptr && !is_other_version &&
               !is_any_of(member.key, "spawners waves") && !(same_word(member.key, "include") && has_wildcard(value));
    };
    const auto& keys = root->members;
    const bool is_ours =
        std::any_of(keys.begin(), keys.end(), marks_a_chapter) || std::all_of(keys.begin(), keys.end(), is_plain_key);
    return is_ours ? FileKind::ours : FileKind::other_program;
}

} // namespace

std::string import_advice(const std::filesystem::path& path, const Node* root) {
    const std::string ending = path_text(path.extension());
    const bool is_object = root != nullptr && root->is(Node::Kind::object);
    const auto advice = [](std::string_view what, std::string_view file) {
        return join("this is ", what, ", not a chapter; bring it into one with \"spawnwell import ", file,
                    " CHAPTER.json\"");
    };
    if (is_object
            ? root->find("tiledversion") != nullptr || (same_word(ending, ".tmj") && root->find("layers") != nullptr)
            : is_any_of(ending, ".tmx .tmj"))
        return advice("a Tiled map", same_word(ending, ".tmx") ? "MAP.tmx" : "MAP.tmj");
    if (!is_object && is_any_of(ending, ".csv .tsv"))
        return advice("a table", "TABLE.csv");
    if (!is_object && is_any_of(ending, ".xlsx .xls .ods"))
        return advice("a spreadsheet", "TABLE.csv");
    return {};
}

FileKind kind_of(const Source& source) {
    const std::string_view text = source.text;
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        return FileKind::empty;
    if (const auto kind = kind_of_json(text))
        return *kind;
    // JSON Lines, such as a log of events, go by their first line.
    const std::string_view first_line = text.substr(0, text.find('\n'));
    return first_line.starts_with('{') ? kind_of_json(first_line).value_or(FileKind::ours) : FileKind::ours;
}

} // namespace spawnwell::detail
