#pragma once

#include "tools/exchange/sheet.hpp"

#include <map>

// The columns that a table can have, and the words for them.

namespace spawnwell::exchange {

struct Column {
    // The last two are those of a table of prefabs, which has `stat` too.
    enum class Kind : std::uint8_t { passed_over, wave, wave_key, spawner_key, stat, prefab_name, prefab_key };

    // From its spawner, wave or prefab to the value. Only for a column that has a key.
    [[nodiscard]] edit::KeyPath path() const;
    [[nodiscard]] edit::Shape shape() const;
    // Such as "count", "stats.hp" or "wave.delay". Empty for one that is passed over.
    [[nodiscard]] std::string meaning() const;
    // Whether it is a spawner's key of that name, or a path into it.
    [[nodiscard]] bool is(std::string_view spawner_key) const {
        return kind == Kind::spawner_key && key->name == spawner_key;
    }
    // Whether it says what a spawner spawns, and whether it says how many.
    [[nodiscard]] bool names_prefabs() const { return is("prefab") || is("squad") || is("bag"); }
    [[nodiscard]] bool counts() const { return is("count") || is("keep") || is("budget") || is("bag"); }

    Kind kind = Kind::passed_over;
    // For a stat, "stats".
    const edit::Key* key = nullptr;
    // The stat.
    std::string name = {};
    std::string heading = {};
    // The rest of the path, as "Rat" is of "bag.Rat".
    edit::KeyPath inner = {};
    // For its numbers: 1000 if they are milliseconds.
    double divisor = 1;
    // Whether its heading has a bare %, so that 120 could mean 120% or 120.
    bool may_be_percent = false;
    // Columns of one group make a spawner. Those of none count for every spawner of their row.
    std::optional<std::size_t> group = {};
};

// What a heading with no unit means by itself, if anything: in a table of waves, and in a table of prefabs.
std::optional<Column> own_column(std::string_view heading);
std::optional<Column> own_prefab_column(std::string_view heading);

// Without letter case, spaces, `_` and `-`, which do not count in a heading.
std::string folded(std::string_view heading);

// A heading without the unit in brackets at its end, and that unit, folded.
std::pair<std::string_view, std::string> split_unit(std::string_view heading);

// Finds a name of the chapter's as it is, or else as a heading may spell it.
class Spellings {
public:
    void add(std::string_view name);
    // Null if there is none.
    [[nodiscard]] const std::string* find(std::string_view written) const;

private:
    std::map<std::string, std::string, std::less<>> exact_;
    std::map<std::string, std::string, std::less<>> loose_;
};

} // namespace spawnwell::exchange
