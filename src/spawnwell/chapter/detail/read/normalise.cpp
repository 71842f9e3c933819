#include "spawnwell/chapter/detail/read/fields.hpp"

#include <unordered_map>

namespace spawnwell::detail {

namespace {

class Normaliser {
public:
    explicit Normaliser(Reading& reading) : reading_(reading) {}

    // A value of the wrong kind is left for the reader to report.
    void visit(Node& node, Type type) {
        if (node.is(Node::Kind::list)) {
            for (const Member& element : node.members)
                visit(*element.value, type);
        } else if (node.is(Node::Kind::object) && type >= Type::steps) {
            visit_keys(node, type == Type::steps ? Type::value : type);
        }
    }

private:
    void visit_keys(Node& object, Type type) {
        std::size_t kept = 0;
        for (Member member : object.members) {
            const Key* key = find_key(type, member.key);
            if (key == nullptr) {
                report_unknown(member, type);
                continue;
            }
            if (member.value->is(Node::Kind::null))
                continue;
            member.key = key->name;
            const auto earlier = object.members.first(kept);
            const auto same = std::find_if(earlier.begin(), earlier.end(),
                                           [&](const Member& other) { return other.key.data() == key->name.data(); });
            if (same != earlier.end()) {
                report_repeat(member, *same);
                continue;
            }
            if (key->form >= Form::map && member.value->is(Node::Kind::object))
                visit_names(*member.value, key->type);
            else if (key->type >= Type::steps)
                visit(*member.value, key->type);
            object.members[kept++] = member;
        }
        object.members = object.members.first(kept);
    }

    void visit_names(Node& map, Type type) {
        std::unordered_map<std::string_view, std::size_t> seen;
        std::size_t kept = 0;
        for (const Member member : map.members) {
            if (member.value->is(Node::Kind::null))
                continue;
            if (const auto [earlier, is_new] = seen.try_emplace(member.key, kept); !is_new) {
                report_repeat(member, map.members[earlier->second]);
                continue;
            }
            visit(*member.value, type);
            map.members[kept++] = member;
        }
        map.members = map.members.first(kept);
    }

    void report_unknown(const Member& member, Type type) {
        const Section section = section_of(type);
        std::vector<Key> keys(section.keys.begin(), section.keys.end());
        keys.insert(keys.end(), common_keys().begin(), common_keys().end());
        std::erase_if(keys, [](const Key& key) { return key.name == "$schema"; });
        const std::string_view meant = reading_.report.add_unknown(
            Code::unknown_key, member.key_place, join(section.name, " has no key ", in_quotes(member.key)), member.key,
            keys, [](const Key& key) { return key.name; });
        reading_.misspells_schedule = reading_.misspells_schedule || meant == "spawners" || meant == "waves";
    }

    void report_repeat(const Member& member, const Member& earlier) {
        reading_.report.add(Code::duplicate_key, member.key_place,
                            join(in_quotes(member.key), " is given twice, on ",
                                 reading_.document.line_text(earlier.key_place), " and on ",
                                 reading_.document.line_text(member.key_place)),
                            "Remove one of the two.");
    }

    Reading& reading_;
};

} // namespace

void normalise(Node& root, Reading& reading) {
    Normaliser(reading).visit(root, Type::chapter);
}

} // namespace spawnwell::detail
