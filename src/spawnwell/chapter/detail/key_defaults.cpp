#include "spawnwell/chapter/detail/keys.hpp"
#include "spawnwell/detail/overloaded.hpp"
#include "spawnwell/detail/text.hpp"

// A key's default stands once, as its field's initialiser.

namespace spawnwell::detail {

namespace {

template <class Owner>
const Owner& defaults() {
    static const Owner owner{};
    return owner;
}

// A field as one number, as far as that tells it from a default. Nothing if it is empty.
struct AsNumber {
    using Result = std::optional<double>;
    // For what has content, but no one number.
    static Result other_if(bool has_content) { return has_content ? Result(NAN) : std::nullopt; }

    Result operator()(bool flag) const { return flag ? 1 : 0; }
    Result operator()(EndWhen word) const { return static_cast<int>(word); }
    Result operator()(const Value& value) const { return value.formula ? other_if(true) : value.number; }
    Result operator()(const Reference& /*name*/) const { return other_if(true); }
    Result operator()(const std::string& text) const { return other_if(!text.empty()); }
    Result operator()(const std::shared_ptr<const Scale>& scale) const { return other_if(scale != nullptr); }
    template <class T>
    Result operator()(const Setting<T>& setting) const {
        return static_cast<double>(setting.value);
    }
    template <class T>
    Result operator()(const std::optional<T>& field) const {
        return field ? (*this)(*field) : std::nullopt;
    }
    template <class T>
    Result operator()(const std::vector<T>& list) const {
        return other_if(!list.empty());
    }
};

template <class Owner>
std::optional<double> number_in(const Owner& owner, const FieldOf<Owner>& field) {
    return std::visit([&owner](auto member) { return AsNumber{}(owner.*member); }, field);
}

template <class... Members>
std::optional<double> default_number(const std::variant<Members...>& field) {
    return std::visit([]<class Owner, class T>(T Owner::*member) { return AsNumber{}(defaults<Owner>().*member); },
                      field);
}

} // namespace

template <class Owner>
bool is_set(const Owner& owner, const Key& key) {
    const auto* field = std::get_if<FieldOf<Owner>>(&key.field);
    return field != nullptr && number_in(owner, *field) != default_number(*field);
}

template bool is_set(const Prefab& owner, const Key& key);
template bool is_set(const Spawner& owner, const Key& key);
template bool is_set(const Wave& owner, const Key& key);

// A default of 0 or false goes without saying.
std::string help_of(const Key& key) {
    const Overloaded default_of{[](std::monostate) { return std::optional<double>(); },
                                [](const auto& field) { return default_number(field); }};
    const std::optional<double> number = std::visit(default_of, key.field);
    if (number && key.type == Type::word)
        return join(key.summary, " Default: ", words_of(key.words)[static_cast<std::size_t>(*number)], ".");
    if (number.value_or(0) == 0)
        return std::string(key.summary);
    return join(key.summary, " Default: ", key.type == Type::flag ? "true" : number_text(*number), ".");
}

} // namespace spawnwell::detail
