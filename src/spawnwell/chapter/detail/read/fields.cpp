#include "spawnwell/chapter/detail/read/fields.hpp"

#include "spawnwell/chapter/detail/json/parse.hpp"

#include <charconv>
#include <cmath>

namespace spawnwell::detail {

namespace {

std::string fix_for_number(const Node& node) {
    if (!node.is(Node::Kind::text) || node.text.empty() || !is_digit(node.text.front()))
        return {};
    if (node.text.find(',') != std::string_view::npos)
        return "Write 1.5 for one and a half, and 1000 for a thousand.";
    if (node.text.find_first_of("-~") != std::string_view::npos)
        return "Write a random range as a list, such as [2, 5].";
    return "Write the number alone, with no unit. Times are seconds.";
}

} // namespace

bool Field::is_word(std::string_view word) const {
    return is(Node::Kind::text) && same_word(node().text, word);
}

void Field::reject(std::string_view allowed, std::string fix) const {
    reading_->report.add(Code::bad_value, place(),
                         join(in_quotes(label_), " must be ", allowed, ", not ", describe(node())), std::move(fix));
}

bool Field::expect(Node::Kind kind) const {
    if (*this && !is(kind))
        reject(kind == Node::Kind::list ? "a list in [ ]" : "an object in { }");
    return is(kind);
}

std::optional<Setting<double>> Field::number() const {
    if (!*this)
        return {};
    if (is(Node::Kind::number))
        return Setting(node().number, place());
    if (const auto parsed = is(Node::Kind::text) ? parse_number(node().text) : std::nullopt)
        return Setting(*parsed, place());
    reject("a number", fix_for_number(node()));
    return {};
}

std::optional<Whole> Field::whole() const {
    const auto read = number();
    if (!read)
        return {};
    if (read->value != std::floor(read->value)) {
        reject("a whole number");
        return {};
    }
    if (std::abs(read->value) > static_cast<double>(largest_whole)) {
        reading_->report.add(read->value > 0 ? Code::over_limit : Code::bad_value, place(),
                             join(in_quotes(label_), " is ", read->value, ", far beyond what is allowed"));
        return {};
    }
    return Whole(static_cast<std::int64_t>(read->value), place());
}

std::optional<bool> Field::flag() const {
    if (is(Node::Kind::boolean))
        return node().truth;
    if (is_word("true") || is_word("false"))
        return is_word("true");
    if (*this)
        reject("true or false");
    return {};
}

std::optional<Reference> Field::name() const {
    if (is(Node::Kind::text))
        return Reference(std::string(node().text), place());
    if (*this)
        reject("text in double quotes");
    return {};
}

std::vector<Reference> Field::names() const {
    std::vector<Reference> found;
    const auto add = [&](const Field& field) {
        if (auto one = field.name())
            found.push_back(std::move(*one));
    };
    if (is(Node::Kind::list))
        for_each(Node::Kind::list, add);
    else
        add(*this);
    return found;
}

std::optional<Position> Field::position() const {
    if (!*this)
        return {};
    const std::size_t count = is(Node::Kind::list) ? node().members.size() : 0;
    if (count != 2 && count != 3) {
        reject("[x, y] or [x, y, z]");
        return {};
    }
    const auto axis = [&](std::size_t i) { return i < count ? element(i).number().value_or(0).value : 0; };
    return Position{axis(0), axis(1), axis(2)};
}

std::optional<Setting<std::array<double, 2>>> Field::pair() const {
    if (!*this)
        return {};
    if (!is(Node::Kind::list) || node().members.size() != 2) {
        reject("[width, height]");
        return {};
    }
    return Setting(std::array{element(0).number().value_or(1).value, element(1).number().value_or(1).value}, place());
}

std::optional<std::uint32_t> Field::colour() const {
    if (!*this)
        return {};
    const std::string_view text = is(Node::Kind::text) ? node().text : "";
    const char* end = text.data() + text.size();
    std::uint32_t rgb = 0;
    if (text.size() == 7 && text.front() == '#' && std::from_chars(text.data() + 1, end, rgb, 16).ptr == end)
        return rgb;
    reject("a colour such as \"#4aa3ff\"");
    return {};
}

std::optional<std::size_t> Field::word(std::string_view words) const {
    std::string listed;
    for (std::size_t index = 0; !words.empty(); ++index) {
        const std::string_view candidate = take_word(words);
        if (is_word(candidate))
            return index;
        listed += join(index == 0 ? "" : words.empty() ? " or " : ", ", in_quotes(candidate));
    }
    reject(listed);
    return {};
}

Field Object::required(std::string_view key) const {
    if (node_.find(key) == nullptr)
        report_missing(key);
    return (*this)[key];
}

void Object::report_missing(std::string_view key, std::string_view instead) const {
    reading_.report.add(Code::missing_key, node_.place,
                        join(section_of(type_).name, " needs ", in_quotes(key), instead.empty() ? "" : " or ", instead),
                        join("Add ", in_quotes(key), ". ", help_of(*find_key(type_, key))), key);
}

void Object::exclude(std::string_view key, std::initializer_list<std::string_view> others) const {
    const Member* first = node_.find(key);
    if (first == nullptr)
        return;
    for (const std::string_view other : others) {
        const Member* second = node_.find(other);
        if (second == nullptr)
            continue;
        const auto [early, late] = std::minmax(first, second);
        reading_.report.add(Code::conflicting_keys, late->key_place,
                            join(in_quotes(late->key), " on ", reading_.document.line_text(late->key_place),
                                 " cannot go with ", in_quotes(early->key), " on ",
                                 reading_.document.line_text(early->key_place)),
                            "Remove one of the two.", early->key);
    }
}

void Object::forbid(std::initializer_list<std::string_view> keys, std::string_view reason) const {
    for (const std::string_view key : keys) {
        if (const Member* member = node_.find(key))
            reading_.report.add(Code::conflicting_keys, member->key_place, join(in_quotes(key), " ", reason));
    }
}

void Object::annotate(Annotated& target) const {
    target.place = node_.place;
    if (auto notes = (*this)["notes"].name())
        target.notes = std::move(notes->name);
    if (const Member* data = node_.find("data"))
        target.data = json_text(*data->value);
}

} // namespace spawnwell::detail
