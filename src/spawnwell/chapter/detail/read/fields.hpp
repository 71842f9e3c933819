#pragma once

#include "spawnwell/chapter/detail/json/document.hpp"
#include "spawnwell/chapter/detail/keys.hpp"

#include <initializer_list>

namespace spawnwell::detail {

struct Reading {
    Document& document;
    Report& report;
    // Whether some unknown key was most likely meant as "spawners" or "waves".
    bool misspells_schedule = false;
};

// Gives one file's keys their own spelling, and drops those that are null, unknown or repeated, reporting the last two.
void normalise(Node& root, Reading& reading);

// One key and its value, if it is there. A conversion gives nothing for a key that is absent, and also for a value of
// the wrong kind, which it reports.
class Field {
public:
    Field(Reading& reading, const Member* member, std::string_view label)
        : reading_(&reading), member_(member), label_(label) {}

    explicit operator bool() const { return member_ != nullptr; }
    [[nodiscard]] bool is(Node::Kind kind) const { return member_ != nullptr && member_->value->is(kind); }
    [[nodiscard]] bool is_word(std::string_view word) const;
    [[nodiscard]] const Node& node() const { return *member_->value; }
    [[nodiscard]] Place place() const { return node().place; }
    [[nodiscard]] Reference key() const { return {std::string(member_->key), member_->key_place}; }
    [[nodiscard]] Reading& reading() const { return *reading_; }

    [[nodiscard]] std::optional<Setting<double>> number() const;
    [[nodiscard]] std::optional<Whole> whole() const;
    [[nodiscard]] std::optional<bool> flag() const;
    [[nodiscard]] std::optional<Reference> name() const;
    [[nodiscard]] std::optional<Position> position() const;
    [[nodiscard]] std::optional<Setting<std::array<double, 2>>> pair() const;
    [[nodiscard]] std::optional<std::uint32_t> colour() const;
    // Its place among the words, which spaces part.
    [[nodiscard]] std::optional<std::size_t> word(std::string_view words) const;
    // One name or a list of them.
    [[nodiscard]] std::vector<Reference> names() const;

    // The elements of a list or the entries of a map.
    template <class Visit>
    void for_each(Node::Kind kind, Visit visit) const {
        if (!expect(kind))
            return;
        for (const Member& member : node().members)
            visit(Field(*reading_, &member, kind == Node::Kind::list ? label_ : member.key));
    }

    [[nodiscard]] Field element(std::size_t index) const { return {*reading_, &node().members[index], label_}; }

    // For a list or an object.
    [[nodiscard]] bool expect(Node::Kind kind) const;
    void reject(std::string_view allowed, std::string fix = {}) const;

private:
    Reading* reading_;
    const Member* member_;
    std::string_view label_;
};

// An object of the format, with its keys normalised.
class Object {
public:
    Object(Reading& reading, const Node& node, Type type) : reading_(reading), node_(node), type_(type) {}
    Object(const Field& field, Type type) : Object(field.reading(), field.node(), type) {}

    Field operator[](std::string_view key) const { return {reading_, node_.find(key), key}; }

    // Calls `visit(key, field)` for each key that is there.
    template <class Visit>
    void for_each_key(Visit visit) const {
        for (const Member& member : node_.members)
            visit(*find_key(type_, member.key), Field(reading_, &member, member.key));
    }

    // Reports a key that is not there.
    [[nodiscard]] Field required(std::string_view key) const;
    void report_missing(std::string_view key, std::string_view instead = {}) const;

    // Reports each of `others` that stands beside `key`.
    void exclude(std::string_view key, std::initializer_list<std::string_view> others) const;
    // Reports each of `keys` that is there, as having no effect.
    void forbid(std::initializer_list<std::string_view> keys, std::string_view reason) const;

    template <class Enum>
    [[nodiscard]] Enum word(std::string_view key, Enum fallback) const {
        const Field field = (*this)[key];
        const auto index = field ? field.word(find_key(type_, key)->words) : std::nullopt;
        return index ? static_cast<Enum>(*index) : fallback;
    }

    void annotate(Annotated& target) const;

private:
    Reading& reading_;
    const Node& node_;
    Type type_;
};

// Reads a list or a map of objects. `read(object, name, element)` fills each element.
template <class Element, class Read>
std::vector<Element> read_objects(const Field& field, Node::Kind kind, Type type, Read read) {
    std::vector<Element> elements;
    if (field.is(kind))
        elements.reserve(field.node().members.size());
    field.for_each(kind, [&](const Field& entry) {
        if (!entry.expect(Node::Kind::object))
            return;
        const Object object(entry, type);
        Element& element = elements.emplace_back();
        object.annotate(element);
        read(object, entry.key(), element);
    });
    return elements;
}

} // namespace spawnwell::detail
