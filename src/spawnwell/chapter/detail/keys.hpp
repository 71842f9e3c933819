#pragma once

#include "spawnwell/chapter/detail/json/document.hpp"

#include <span>
#include <string_view>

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

// What a key's texts, or the keys of its map, are the names of.
enum class Names : std::uint8_t { nothing, prefabs, points, spawners, signals, variables, teams, lanes, stats };

struct Key {
    std::string_view name;
    Type type;
    Form form;
    std::string_view help;
    // Words that it takes, parted by spaces: all that it takes for Type::word, else in place of its type.
    std::string_view words = {};
    Names names = Names::nothing;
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

std::vector<std::string_view> words_of(std::string_view words);

// Whether some section has a map under this key.
bool may_hold_names(std::string_view written);

// Gives one file's keys their own spelling, and drops those that are null, unknown or repeated, reporting the last two.
void normalise(Node& root, Document& document, Report& report);

} // namespace spawnwell::detail
