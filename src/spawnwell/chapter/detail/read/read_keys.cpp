#include "spawnwell/chapter/detail/read/read.hpp"

// Reads the keys that have a field in the table, each by its field's type.

namespace spawnwell::detail {

namespace {

template <class Target, class T>
void assign_if_read(Target& target, std::optional<T> read) {
    if (read)
        target = std::move(*read);
}

// A key is there. If it cannot be read, its field keeps the default or gets a stand-in.
struct FieldReader {
    const Field& field;
    const Key& key;

    void operator()(std::string& text) const { text = field.name().value_or("").name; }
    void operator()(bool& flag) const { assign_if_read(flag, field.flag()); }
    void operator()(EndWhen& word) const { word = static_cast<EndWhen>(field.word(key.words).value_or(0)); }
    void operator()(Setting<double>& number) const { assign_if_read(number, field.number()); }
    void operator()(Whole& number) const { assign_if_read(number, field.whole()); }
    void operator()(Value& value) const { assign_if_read(value, read_value(field)); }
    void operator()(std::optional<Reference>& name) const { name = field.name(); }

    void operator()(std::shared_ptr<const Scale>& scale) const {
        if (key.words.empty() || field.is(Node::Kind::object)) {
            scale = read_scale(field);
        } else if (field.is_word("false") || (field.is(Node::Kind::boolean) && !field.node().truth)) {
            Scale none;
            none.place = field.place();
            none.inherits = false;
            scale = std::make_shared<const Scale>(std::move(none));
        } else {
            field.reject("an object in { }, or false");
        }
    }

    void operator()(std::optional<Whole>& number) const {
        if (!takes_word(number, "a whole number"))
            assign_if_read(number, field.whole());
    }

    void operator()(std::optional<Value>& value) const {
        if (!takes_word(value, "a number"))
            value = read_value(field);
    }

    void operator()(std::vector<Reference>& names) const {
        if (key.form == Form::list && (!field.is(Node::Kind::list) || field.node().members.empty()))
            return field.reject("a list of one or more names");
        names = field.names();
    }

    void operator()(std::vector<NamedValue>& values) const {
        if (key.form == Form::map || (field.is(Node::Kind::object) && !field.node().members.empty()))
            values = read_named_values(field);
        else if (field.is(Node::Kind::text))
            values.push_back({*field.name(), 1});
        else
            field.reject("a name, or one or more names with weights",
                         R"(For a random choice write { "A": 3, "B": 1 }; for several at once use "squad".)");
    }

    // False unless the key has a word, such as "endless", and was given text that is no number.
    template <class T>
    bool takes_word(std::optional<T>& number, std::string_view otherwise) const {
        if (key.words.empty() || !field.is(Node::Kind::text) ||
            field.node().text.find_first_of("0123456789") != std::string_view::npos)
            return false;
        number.reset();
        if (!field.is_word(key.words)) {
            field.reject(join(otherwise, " or ", in_quotes(key.words)));
            number = T(1);
        }
        return true;
    }
};

void check_neighbours(const Object& object, const Key& key, bool has_effect) {
    for (std::string_view rivals : {key.excluded, key.overridden}) {
        while (!rivals.empty())
            object.exclude(key.name, {take_word(rivals)});
    }
    if (key.needed.empty() || !has_effect)
        return;
    std::string listed;
    for (std::string_view needed = key.needed; !needed.empty();) {
        const std::string_view other = take_word(needed);
        if (object[other])
            return;
        listed += join(listed.empty() ? "" : " or ", in_quotes(other));
    }
    object.forbid({key.name}, "has no effect without " + listed);
}

} // namespace

template <class Owner>
void read_keys(const Object& object, Owner& owner) {
    object.for_each_key([&](const Key& key, const Field& field) {
        if (const auto* member = std::get_if<FieldOf<Owner>>(&key.field)) {
            std::visit([&](auto own) { FieldReader{field, key}(owner.*own); }, *member);
            check_neighbours(object, key, key.type != Type::flag || is_set(owner, key));
        }
    });
}

template void read_keys(const Object& object, Prefab& owner);
template void read_keys(const Object& object, Spawner& owner);
template void read_keys(const Object& object, Wave& owner);

} // namespace spawnwell::detail
