#include "fuzz/targets.hpp"

#include "tools/edit/add.hpp"
#include "tools/edit/pool_sizes.hpp"
#include "tools/edit/typed_text.hpp"
#include "tools/edit/values.hpp"

namespace spawnwell::test {

namespace {

using edit::Draft;
using edit::KeyPath;

constexpr int most_edits = 10;

// A line of the script is a letter for the kind of edit, a byte that picks the place, and a text.
void apply(Draft& draft, char kind, std::size_t place, std::string_view text) {
    std::vector<KeyPath> paths(1);
    if (draft.root() != nullptr)
        edit::walk(*draft.root(),
                   [&](const KeyPath& path, const edit::Shape&, const edit::Member&) { paths.push_back(path); });
    const KeyPath path = paths[place % paths.size()];
    const edit::Shape shape = edit::shape_at(path);
    const auto keys = detail::section_of(shape.section()).keys;
    const edit::Node* node = draft.find(path);
    static_cast<void>(draft.origin(path));
    if (kind == 'u')
        draft.undo();
    else if (kind == 'y')
        draft.redo();
    else if (kind == 't')
        draft.set_text(edit::retyped(
            draft.text(),
            edit::shown_text(draft.text()).insert(std::min(place, edit::shown_text(draft.text()).size()), text)));
    else if (node == nullptr)
        return;
    else if (kind == 'p')
        draft.set(edit::parse_path(text, *draft.root()), "1");
    else if (kind == 'e')
        draft.erase(path);
    else if (kind == 'm')
        draft.move(path, text.size());
    else if (kind == 'd')
        draft.duplicate(path);
    else if (kind == 'r')
        draft.rename(path, text);
    else if (kind == 'a' && shape.form != edit::Form::one)
        edit::add_entry(draft, path);
    else if (kind == 'k' && !keys.empty())
        edit::add_key(draft, path / keys[text.size() % keys.size()].name);
    else if (kind == 'v')
        draft.set(path, edit::value_as(static_cast<edit::ValueKind>(text.size() % 6), *node));
    else if (kind == 'h')
        edit::shift_time(draft, path, static_cast<double>(text.size()) - 2);
    else if (kind == 'z' && draft.result() && !draft.result()->prefabs.empty())
        edit::set_pool_sizes(draft, {{draft.result()->prefabs[place % draft.result()->prefabs.size()].name, 7}});
    else
        draft.set(path, edit::json_for(shape, text));
}

bool is_json(const Draft& draft) {
    try {
        return draft.written().is(edit::Node::Kind::object);
    } catch (const edit::Refusal&) {
        return false;
    }
}

} // namespace

void fuzz_edits(std::string_view input) {
    const std::string original(take_part(input, '\f'));
    Draft draft("chapter.json", original, detail::memory_access(only_include(take_part(input, '\f'))));
    for (int count = 0; count < most_edits && input.size() >= 2; ++count) {
        const char kind = input[0];
        const auto place = static_cast<unsigned char>(input[1]);
        input.remove_prefix(2);
        const std::string before = draft.text();
        const bool was_json = is_json(draft);
        try {
            apply(draft, kind, place, take_part(input, '\n'));
        } catch (const edit::Refusal&) {
            require(draft.text() == before, "a refused edit changes nothing");
        }
        require(!was_json || is_json(draft) || std::string_view("uyt").find(kind) != std::string::npos,
                "an edit keeps the file JSON");
    }
    for (const Diagnostic& diagnostic : draft.result().diagnostics)
        static_cast<void>(draft.path_at(draft.place_of(diagnostic)));
    require(draft.trial().text() == draft.text(), "what is saved reads back");
    while (draft.undo()) {
    }
    require(draft.bytes() == original, "undoing all restores every byte");
}

} // namespace spawnwell::test
