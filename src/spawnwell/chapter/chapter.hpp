#pragma once

#include "spawnwell/chapter/arena.hpp"
#include "spawnwell/pool/options.hpp"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// A chapter as plain structs. The fields are the keys of docs/format.md, and times are seconds.

namespace spawnwell {

namespace detail {
class Sources;
}

inline constexpr int format_version = 1;

/// A number with the place where it was written.
template <class T>
struct Setting {
    Setting(T number = {}, Place where = {}) : value(number), place(where) {}

    T value;
    Place place;
};

using Whole = Setting<std::int64_t>;

/// A stat, or a prefab's weight.
struct NamedValue {
    Reference key;
    Value value;
};

struct Scale : Annotated {
    std::optional<Value> count;
    std::optional<Value> keep;
    std::vector<NamedValue> stats;
    /// Only for a spawner's. If false, the chapter's and the wave's do not apply: a file's `"scale": false`.
    bool inherits = true;
};

struct Prefab : Annotated {
    struct Child {
        Reference prefab;
        Whole count;
    };

    std::string name;
    std::vector<NamedValue> stats;
    std::optional<Value> lifetime;
    std::optional<Value> linger;
    std::vector<Child> on_death;
    Setting<double> cost = 1;
    bool poolable = true;
    std::optional<Whole> max_alive = {};
};

/// Prefabs that appear together or not at all. Its name can stand for a prefab in a spawner's `prefabs` or `bag`.
struct Squad {
    std::string name;
    std::vector<Reference> members;
    Place place = {};
};

struct Trait : Annotated {
    std::string name;
    /// Multipliers.
    std::vector<NamedValue> stats;
};

struct PoolSetting : Annotated {
    Reference prefab;
    std::optional<Whole> size;
    std::optional<Whole> max;
    WhenEmpty when_empty = WhenEmpty::grow;
};

struct Point : Annotated {
    std::string name;
    Position position;
    Setting<double> radius;
    Setting<double> inner_radius;
    std::optional<Setting<std::array<double, 2>>> size;
    bool even = false;
};

struct Variable : Annotated {
    std::string name;
    Whole initial;
    Whole min;
    Whole max;
};

struct Spawner : Annotated {
    std::string name;
    /// Prefabs with their weights, or a squad, or else `bag`.
    std::vector<NamedValue> prefabs;
    std::vector<Reference> squad;
    /// With neither, it is endless, unless it `counts_bag`.
    std::optional<Value> count;
    std::optional<Value> budget;
    Value delay;
    std::vector<Reference> after_spawned;
    std::vector<Reference> after_dead;
    std::vector<Reference> until_dead;
    std::optional<Reference> after_signal;
    std::optional<Reference> until_signal;
    std::vector<Reference> at;
    std::vector<NamedValue> stats;
    std::shared_ptr<const Scale> scale;
    Whole first_turn = 1;
    std::optional<Whole> last_turn;
    Whole every_turns = 1;
    bool optional = false;
    bool clear = false;
    bool ignore_cap = false;

    Value batch = 1;
    Value every;
    std::optional<Value> over;
    std::optional<Whole> max_alive;

    std::optional<Value> keep;
    Value respawn;
    std::optional<Value> first_respawn;
    bool count_all = false;

    std::vector<NamedValue> bag = {};
    /// A file's `"count": "endless"` beside a bag.
    bool endless_bag = false;
    /// Each with its chance.
    std::vector<NamedValue> traits = {};

    /// Whether its count is the size of its bag.
    [[nodiscard]] bool counts_bag() const { return !bag.empty() && !count && !keep && !endless_bag; }
    [[nodiscard]] bool is_endless() const { return !count && !budget && !counts_bag(); }
    /// Whether its wave or chapter waits for it.
    [[nodiscard]] bool is_awaited() const { return !optional && !is_endless(); }
};

enum class EndWhen : std::uint8_t { dead, spawned, all_dead };

struct Wave : Annotated {
    std::string name;
    std::vector<Spawner> spawners;
    /// Empty for "forever".
    std::optional<Whole> repeat = 1;
    std::optional<Reference> after_signal;
    Value delay;
    std::optional<Value> duration;
    std::optional<Value> timeout;
    EndWhen end_when = EndWhen::dead;
    bool clear = false;
    std::shared_ptr<const Scale> scale;
    std::optional<Whole> end_at_left = {};
};

struct Chapter : Annotated {
    std::string name;
    std::vector<Prefab> prefabs;
    Whole pool_size = 20;
    std::vector<PoolSetting> pools;
    std::optional<Whole> max_alive;
    std::vector<Point> points;
    std::vector<Spawner> spawners;
    std::vector<Wave> waves;
    std::optional<Setting<double>> duration;
    std::vector<Variable> variables;
    std::optional<std::vector<Reference>> signals;
    std::shared_ptr<const Scale> scale;
    std::optional<Arena> arena;

    /// The text that places point into. Null for a chapter built in code.
    std::shared_ptr<const detail::Sources> sources;

    std::vector<Squad> squads = {};
    std::vector<Trait> traits = {};
};

/// Calls `visit(spawner, wave)` for the chapter's own spawners, whose wave is null, and then for each wave's.
template <class Visit>
void for_each_spawner(const Chapter& chapter, Visit&& visit) {
    for (const Spawner& spawner : chapter.spawners)
        visit(spawner, static_cast<const Wave*>(nullptr));
    for (const Wave& wave : chapter.waves) {
        for (const Spawner& spawner : wave.spawners)
            visit(spawner, &wave);
    }
}

} // namespace spawnwell
