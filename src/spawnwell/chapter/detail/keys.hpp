#pragma once

#include "spawnwell/chapter/chapter.hpp"

#include <span>
#include <string_view>
#include <variant>

namespace spawnwell::detail {

// What a key holds. From `value` on, each is an object with keys of its own, or can be.
enum class Type : std::uint8_t {
    any,
    text,
    flag,
    number,
    whole,
    word,
    position,
    pair,
    colour,
    steps,
    value,
    chapter,
    prefab,
    pool,
    point,
    variable,
    scale,
    trait,
    spawner,
    wave,
    arena,
    team,
    tower,
    camp,
    look,
    player,
};

// How many it holds. A `map` goes from names, which are exact, to values.
enum class Form : std::uint8_t { one, list, one_or_list, map, name_or_map, map_of_lists };

// What a key's texts, or the keys of its map, are the names of. Named squads count among the prefabs.
enum class Names : std::uint8_t { nothing, prefabs, points, spawners, signals, variables, teams, lanes, stats, traits };

// What a number is for, which decides what it may be.
enum class Rule : std::uint8_t { any, not_negative, positive, time, positive_time, count, positive_count, chance };

// Where a struct keeps a key. The field's initialiser is the key's default.
template <class Owner>
using FieldOf =
    std::variant<std::string Owner::*, bool Owner::*, EndWhen Owner::*, Setting<double> Owner::*, Whole Owner::*,
                 std::optional<Whole> Owner::*, Value Owner::*, std::optional<Value> Owner::*,
                 std::optional<Reference> Owner::*, std::vector<Reference> Owner::*, std::vector<NamedValue> Owner::*,
                 std::shared_ptr<const Scale> Owner::*>;

// What must be true of a spawner for it to have some key.
struct Condition {
    bool (*holds)(const Spawner&) = nullptr;
    // Follows the key's name in the diagnostic.
    std::string_view complaint = {};
};

// A row of the table. One that has a field is read, checked and fingerprinted from the row alone.
// All lists of words and keys are parted by spaces.
struct Key {
    std::string_view name;
    Type type;
    Form form;
    // See `help_of`.
    std::string_view summary;
    // Words that it takes: all that it takes for Type::word, else one that leaves its optional field empty.
    std::string_view words = {};
    Names names = Names::nothing;

    std::variant<std::monostate, FieldOf<Prefab>, FieldOf<Spawner>, FieldOf<Wave>> field = {};
    Rule rule = Rule::any;
    // Keys that cannot stand beside it, in a file or in a chapter built in code.
    std::string_view excluded = {};
    // Keys that it makes pointless. A file may not have them beside it; in code their fields are not used.
    std::string_view overridden = {};
    // In a file, one of these keys must stand beside it.
    std::string_view needed = {};
    Condition condition = {};
    bool is_only_for_waves = false;

    // Clang needs it defined before the functions that use it.
    template <class T>
    [[nodiscard]] constexpr Key with(T Key::*member, std::type_identity_t<T> value) const {
        Key key = *this;
        key.*member = value;
        return key;
    }

    template <class Owner, class T>
    [[nodiscard]] constexpr Key in(T Owner::*member, Rule numbers = Rule::any) const {
        return with(&Key::field, FieldOf<Owner>(member)).with(&Key::rule, numbers);
    }
    [[nodiscard]] constexpr Key naming(Names what) const { return with(&Key::names, what); }
    [[nodiscard]] constexpr Key excludes(std::string_view keys) const { return with(&Key::excluded, keys); }
    [[nodiscard]] constexpr Key overrides(std::string_view keys) const { return with(&Key::overridden, keys); }
    [[nodiscard]] constexpr Key needs(std::string_view keys) const { return with(&Key::needed, keys); }
    [[nodiscard]] constexpr Key only_if(Condition test) const { return with(&Key::condition, test); }
    [[nodiscard]] constexpr Key only_in_waves() const { return with(&Key::is_only_for_waves, true); }
};

struct Section {
    // For messages: "a spawner".
    std::string_view name;
    std::span<const Key> keys;
};

// The one table of the format's keys. Every section also takes `common_keys()`.
Section section_of(Type type);
std::span<const Key> common_keys();

// Accepts any letter case, `_` and `-`.
const Key* find_key(Type type, std::string_view written);

// A sentence or two for people, with the key's default.
std::string help_of(const Key& key);

std::vector<std::string_view> words_of(std::string_view words);

// Takes the first word off the list.
constexpr std::string_view take_word(std::string_view& words) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(word.size() < words.size() ? word.size() + 1 : word.size());
    return word;
}

// Whether some section has a map under this key.
bool may_hold_names(std::string_view written);

// Whether the struct's field for this key holds other than its default.
template <class Owner>
bool is_set(const Owner& owner, const Key& key);

// Calls `visit(key, field)` for each row that has a field in this Prefab, Spawner or Wave.
template <class Owner, class Visit>
void for_each_field(Owner& owner, Visit&& visit) {
    using Plain = std::remove_const_t<Owner>;
    const Type type = std::is_same_v<Plain, Spawner> ? Type::spawner
                      : std::is_same_v<Plain, Wave>  ? Type::wave
                                                     : Type::prefab;
    for (const Key& key : section_of(type).keys) {
        if (const auto* field = std::get_if<FieldOf<Plain>>(&key.field))
            std::visit([&](auto member) { visit(key, owner.*member); }, *field);
    }
}

// Calls `visit(names, reference)` for each use of a name in the struct's fields, with what it is the name of.
template <class Owner, class Visit>
void for_each_name(const Owner& owner, Visit&& visit) {
    for_each_field(owner, [&]<class T>(const Key& key, const T& field) {
        if constexpr (std::is_same_v<T, std::optional<Reference>>) {
            if (field)
                visit(key.names, *field);
        } else if constexpr (std::is_same_v<T, std::vector<Reference>>) {
            for (const Reference& name : field)
                visit(key.names, name);
        } else if constexpr (std::is_same_v<T, std::vector<NamedValue>>) {
            for (const NamedValue& entry : field)
                visit(key.names, entry.key);
        }
    });
}

} // namespace spawnwell::detail
