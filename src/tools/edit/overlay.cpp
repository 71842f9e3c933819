#include "tools/edit/overlay.hpp"

#include <fmt/format.h>

namespace spawnwell::edit {

bool Overlay::set(const KeyPath& path, std::string json) {
    Overlay* at = this;
    for (const Step& step : path) {
        if (!at->value_.empty())
            return false;
        const auto [place, is_new] = at->places_.try_emplace(step.key, at->members_.size());
        if (is_new)
            at->members_.emplace_back().key_ = step.key;
        at = &at->members_[place->second];
    }
    at->value_ = std::move(json);
    return at->members_.empty();
}

void Overlay::apply(Draft& draft) const {
    Splicer splicer(draft.text());
    splice(splicer, draft.written(), {});
    draft.set_text(splicer.result());
}

std::string Overlay::json(std::string_view line_start, std::string_view indent) const {
    if (members_.empty())
        return value_.empty() ? "{}" : value_;
    const std::string_view gap = line_start.empty() ? " " : line_start;
    std::string text = "{";
    for (const Overlay& member : members_)
        text += fmt::format("{}{}{},", gap, indent, member_text(member.key_, member.json()));
    text.pop_back();
    return text += fmt::format("{}}}", gap);
}

void Overlay::splice(Splicer& splicer, const Node& object, const Shape& shape) const {
    std::map<std::string_view, const Member*> named;
    const bool has_exact_keys = shape.section() == Type::any;
    for (const Member& member : has_exact_keys ? object.members : std::span<Member>()) {
        if (const Member*& entry = named[member.key]; entry == nullptr || entry->value->is(Node::Kind::null))
            entry = &member;
    }
    const std::string_view indent = shape.type == Type::chapter ? splicer.indent_in(object) : "";
    const std::string line_start = indent.empty() ? "" : fmt::format("{}{}", splicer.line_break(), indent);
    std::vector<std::string> added;
    for (const Overlay& member : members_) {
        const Member* own = has_exact_keys ? named[member.key_] : find_member(object, shape, member.key_);
        if (own == nullptr)
            added.push_back(member_text(member.key_, member.json(line_start, indent)));
        else if (!member.members_.empty() && own->value->is(Node::Kind::object))
            member.splice(splicer, *own->value, shape.below(member.key_));
        else
            splicer.replace(*own->value, member.json(line_start, indent));
    }
    if (!added.empty())
        splicer.insert(object, SIZE_MAX, added);
}

} // namespace spawnwell::edit
