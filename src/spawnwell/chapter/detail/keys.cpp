#include "spawnwell/chapter/detail/keys.hpp"

#include "spawnwell/detail/text.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace spawnwell::detail {

namespace {

using enum Type;
using enum Form;

constexpr auto common = std::to_array<Key>({
    {"notes", text, one, "Text for people. Nothing reads it."},
    {"data", any, one, "Any JSON, handed to the game as text."},
});

constexpr auto chapter_keys = std::to_array<Key>({
    {"$schema", any, one, "Where an editor finds the JSON Schema."},
    {"version", whole, one, "The format's version. Default: 1."},
    {"name", text, one, "Shown to people. Default: the file's name."},
    {"include", text, one_or_list, "Files to merge under this one, relative to it."},
    {"prefabs", prefab, map, "The kinds of monster, by name.", {}, Names::prefabs},
    {"squads",
     text,
     map_of_lists,
     "Prefabs that appear together or not at all, by the squad's name.",
     {},
     Names::prefabs},
    {"traits", trait, map, "What can make a monster an elite, by name. At most 64.", {}, Names::traits},
    {"poolSize", whole, one, "Objects made ahead for each prefab that the chapter can spawn. Default: 20."},
    {"pools", pool, map, "A size or settings for one prefab's pool.", {}, Names::prefabs},
    {"maxAlive", whole, one, "A cap on all living monsters."},
    {"points", point, map, "Where monsters can appear, by name.", {}, Names::points},
    {"spawners", spawner, list, "Spawners that run from the chapter's start."},
    {"waves", wave, list, "Waves, run one after another."},
    {"duration", number, one, "The chapter ends after exactly this many seconds."},
    {"variables",
     variable,
     map,
     "Whole numbers that the game sets, such as players or difficulty.",
     {},
     Names::variables},
    {"signals", text, list, "The signals that may be used. If given, any other is an error.", {}, Names::signals},
    {"scale", scale, one, "Multiplies the counts, targets and stats of every spawner."},
    {"arena", arena, one, "The built-in battle. A game that embeds the library ignores it."},
    {"sources", any, one, "The files that were imported, with their options. A game ignores it."},
});

constexpr auto prefab_keys = std::to_array<Key>({
    Key{"stats", value, map, "Numbers that the game reads at each spawn, by name."}
        .in(&Prefab::stats)
        .naming(Names::stats),
    Key{"lifetime", value, one, "Seconds that it survives in a simulation."}.in(&Prefab::lifetime, Rule::positive_time),
    Key{"onDeath", whole, map, "How many of which prefab appear when it dies."}.naming(Names::prefabs),
    Key{"poolable", flag, one, "If false, it is made and destroyed each time."}.in(&Prefab::poolable),
    Key{"extends", text, one, "Another prefab, which this one is merged over."}.naming(Names::prefabs),
    Key{"linger", value, one, "Seconds for which its body keeps its object after it dies."}.in(&Prefab::linger,
                                                                                               Rule::time),
    Key{"cost", number, one, "What it takes from a spawner's budget."}.in(&Prefab::cost, Rule::positive),
    Key{"maxAlive", whole, one, "A cap on its living monsters, from all spawners."}.in(&Prefab::max_alive,
                                                                                       Rule::positive_count),
});

constexpr auto pool_keys = std::to_array<Key>({
    {"size", whole, one, "Objects made ahead. Default: the chapter's poolSize."},
    {"whenEmpty", word, one, "What a spawn does when no object is free. Default: grow.", "grow wait skip recycle"},
    {"max", whole, one, "Where a growing pool stops, and spawns wait."},
});

constexpr auto point_keys = std::to_array<Key>({
    {"position", position, one, "[x, y] or [x, y, z]. Default: the origin."},
    {"radius", number, one, "Monsters land within this distance. Default: 0."},
    {"innerRadius", number, one, "Monsters land no nearer than this, which makes a ring."},
    {"size", pair, one, "A box [width, height] around the position, in place of a radius."},
    {"spread", word, one, "With even, a batch is spaced evenly round the ring. Default: random.", "random even"},
    {"group", text, one, "A name that several points share. In a spawner's at, it stands for them all."},
});

constexpr auto variable_keys = std::to_array<Key>({
    {"default", whole, one, "Its number until the game sets it."},
    {"min", whole, one, "The least that it can be."},
    {"max", whole, one, "The most that it can be."},
});

constexpr auto scale_keys = std::to_array<Key>({
    {"count", value, one, "Multiplies each count and budget."},
    {"keep", value, one, "Multiplies each keep."},
    {"stats", value, map, "Multiplies the stats of these names.", {}, Names::stats},
});

constexpr auto trait_keys = std::to_array<Key>({
    {"stats", value, map, "Multiplies the stats of these names.", {}, Names::stats},
});

constexpr Condition is_endless_keep{[](const Spawner& own) { return own.keep && own.is_endless(); },
                                    "is only for an endless spawner with \"keep\""};
constexpr Condition has_count{[](const Spawner& own) { return !own.is_endless(); },
                              "is only for a spawner with a count, not for an endless one"};
constexpr Condition has_count_to_spread{[](const Spawner& own) { return own.keep || !own.is_endless(); },
                                        "cannot spread an endless count; use \"every\""};

constexpr auto spawner_keys = std::to_array<Key>({
    Key{"prefab", value, name_or_map, "A prefab's or a squad's name, or names with weights for a random choice."}
        .in(&Spawner::prefabs, Rule::not_negative)
        .naming(Names::prefabs)
        .excludes("squad"),
    Key{"count", value, one, "How many appear in all. A squad counts as one.", "endless"}.in(&Spawner::count,
                                                                                             Rule::count),
    Key{"name", text, one, "For other spawners to wait on, and for reports. Several may share one."}
        .in(&Spawner::name)
        .naming(Names::spawners),
    Key{"delay", value, one, "Seconds from when its conditions are met until it starts."}.in(&Spawner::delay,
                                                                                             Rule::time),
    Key{"every", value, one, "Seconds from one monster, or one batch, to the next."}.in(&Spawner::every, Rule::time),
    Key{"batch", value, one, "How many appear together."}.in(&Spawner::batch, Rule::positive_count),
    Key{"keep", value, one, "Keeps this many alive, in place of releasing batches."}
        .in(&Spawner::keep, Rule::count)
        .overrides("batch every over maxAlive"),
    Key{"at", text, one_or_list, "A point, or points dealt like a shuffled deck. Default: the origin."}
        .in(&Spawner::at)
        .naming(Names::points),
    Key{"maxAlive", whole, one, "A batch waits until it fits under this cap on the spawner's own monsters."}.in(
        &Spawner::max_alive, Rule::positive_count),
    Key{"squad", text, list, "In place of prefab: prefabs that appear together or not at all."}
        .in(&Spawner::squad)
        .naming(Names::prefabs),
    Key{"over", value, one, "In place of every: the batches are spread over this many seconds."}
        .in(&Spawner::over, Rule::time)
        .overrides("every")
        .only_if(has_count_to_spread),
    Key{"respawn", value, one, "With keep: seconds until a missing monster is replaced."}
        .in(&Spawner::respawn, Rule::time)
        .needs("keep"),
    Key{"afterSpawned", text, one_or_list,
        "It waits until the spawners of these names have sent all of their monsters."}
        .in(&Spawner::after_spawned)
        .naming(Names::spawners),
    Key{"afterDead", text, one_or_list,
        "It waits until the spawners of these names have finished and their monsters are gone."}
        .in(&Spawner::after_dead)
        .naming(Names::spawners),
    Key{"afterSignal", text, one, "It waits until the game raises this signal."}
        .in(&Spawner::after_signal)
        .naming(Names::signals),
    Key{"optional", flag, one, "If true, its wave or chapter does not wait for it."}.in(&Spawner::optional),
    Key{"stats", value, map, "Stats that replace the prefab's, for its monsters but not their children."}
        .in(&Spawner::stats)
        .naming(Names::stats),
    Key{"firstTurn", whole, one, "The first turn of its wave in which it takes part."}
        .in(&Spawner::first_turn, Rule::positive_count)
        .only_in_waves(),
    Key{"lastTurn", whole, one, "The last turn of its wave in which it can take part."}
        .in(&Spawner::last_turn, Rule::positive_count)
        .only_in_waves(),
    Key{"everyTurns", whole, one, "It takes part in one turn of this many."}
        .in(&Spawner::every_turns, Rule::positive_count)
        .only_in_waves(),
    Key{"countAll", flag, one, "With an endless keep: every monster in the chapter counts as alive."}
        .in(&Spawner::count_all)
        .only_if(is_endless_keep),
    Key{"firstRespawn", value, one, "With keep: in place of respawn for the first fill."}
        .in(&Spawner::first_respawn, Rule::time)
        .needs("keep"),
    Key{"budget", value, one, "In place of count: it buys monsters at their cost, until it can afford none."}
        .in(&Spawner::budget, Rule::not_negative)
        .excludes("count squad over keep"),
    Key{"untilDead", text, one_or_list, "It stops once the spawners of these names are dead."}
        .in(&Spawner::until_dead)
        .naming(Names::spawners),
    Key{"untilSignal", text, one, "It stops once the game raises this signal."}
        .in(&Spawner::until_signal)
        .naming(Names::signals),
    Key{"clear", flag, one, "If true, its survivors leave when untilDead or untilSignal stops it."}
        .in(&Spawner::clear)
        .needs("untilDead untilSignal"),
    Key{"ignoreCap", flag, one, "If true, the chapter's maxAlive never holds it back."}
        .in(&Spawner::ignore_cap)
        .only_if(has_count),
    Key{"scale", scale, one, "Multiplies its count, target and stats. If false, no scale applies to it.", "false"}.in(
        &Spawner::scale),
    Key{"bag", value, map, "In place of prefab: how many of each are dealt in random order, before it is refilled."}
        .in(&Spawner::bag, Rule::count)
        .naming(Names::prefabs)
        .excludes("prefab squad budget"),
    Key{"traits", value, map, "Each monster's chance of each trait, from 0 to 1."}
        .in(&Spawner::traits, Rule::chance)
        .naming(Names::traits),
});

constexpr auto wave_keys = std::to_array<Key>({
    Key{"name", text, one, "Shown to people."}.in(&Wave::name),
    Key{"spawners", spawner, list, "Spawners that start afresh in each turn."},
    Key{"repeat", whole, one, "How many turns it runs.", "forever"}.in(&Wave::repeat, Rule::positive_count),
    Key{"afterSignal", text, one, "Each turn waits for this signal, then for its delay."}
        .in(&Wave::after_signal)
        .naming(Names::signals),
    Key{"delay", value, one, "Seconds from the end of the turn before until this turn starts."}.in(&Wave::delay,
                                                                                                   Rule::time),
    Key{"duration", value, one, "The turn ends after exactly this many seconds, whatever is alive."}
        .in(&Wave::duration, Rule::time)
        .overrides("timeout endWhen endAtLeft"),
    Key{"timeout", value, one, "In place of duration: the turn ends by then at the latest."}.in(&Wave::timeout,
                                                                                                Rule::time),
    Key{"endWhen", word, one, "In place of duration: what ends the turn.", "dead spawned allDead"}.in(&Wave::end_when),
    Key{"clear", flag, one, "If true, the turn's survivors leave when it ends."}.in(&Wave::clear),
    Key{"scale", scale, one, "Multiplies the counts, targets and stats of its spawners."}.in(&Wave::scale),
    Key{"endAtLeft", whole, one,
        "In place of endWhen: the turn ends once all have spawned and at most this many are left."}
        .in(&Wave::end_at_left, Rule::count)
        .overrides("endWhen"),
});

constexpr auto value_keys = std::to_array<Key>({
    {"start", number, one, "The number before the first step."},
    {"add", number, one, "Added at each step."},
    {"times", number, one, "In place of add: each step multiplies by it."},
    {"per", number, one, "Turns to a step, or with perVariable its units. Default: 1."},
    {"perSeconds", number, one, "In place of per: seconds to a step."},
    {"perVariable", text, one, "The steps go by how far this variable is above its min.", {}, Names::variables},
    {"from", number, one, "With perSeconds: the time from which steps are counted."},
    {"limit", number, one, "Where it stops."},
    {"cycle", number, list, "One entry for each turn, round and round."},
    {"steps", steps, list, "[turn, value] pairs: the last whose turn has come. The first turn is 0."},
    {"stepsSeconds", steps, list, "[time, value] pairs: the last whose time has come."},
    {"clock", word, one, "With perSeconds or stepsSeconds: from whose start the seconds count. Default: chapter.",
     "chapter turn"},
});

constexpr auto arena_keys = std::to_array<Key>({
    {"size", pair, one, "[width, height], from the top left corner. Default: [1600, 900]."},
    {"teams", team, map, "The sides, by name.", {}, Names::teams},
    {"lanes", position, map_of_lists, "Paths to march along, by name: two or more positions each.", {}, Names::lanes},
    {"towers", tower, list, "Buildings that shoot at other teams."},
    {"points",
     camp,
     map,
     "The team and lane of those who spawn at a point. With no team they are wild.",
     {},
     Names::points},
    {"looks", look, map, "How the demo draws a prefab.", {}, Names::prefabs},
    {"player", player, one, "A hero who carries a spawn point, and whom monsters with no lane chase."},
});

constexpr Key colour_key{"colour", colour, one, "Such as \"#4aa3ff\"."};
constexpr auto team_keys = std::to_array<Key>({colour_key});

constexpr auto gun_keys = std::to_array<Key>({
    {"team", text, one, "The team that it fights for.", {}, Names::teams},
    {"hp", number, one, "Its health. Default: 1000."},
    {"damage", number, one, "Of one shot. Default: 50."},
    {"range", number, one, "How far it shoots. Default: 150."},
    {"cooldown", number, one, "Seconds between shots. Default: 1."},
    {"splash", number, one, "A shot also hits enemies within this distance. Default: 0."},
    {"rebuild", number, one, "Seconds from its fall until it stands again. Default: never."},
});

template <class... More>
constexpr auto gun_with(More... more) {
    return std::apply([&](auto... common_to_guns) { return std::array{more..., common_to_guns...}; }, gun_keys);
}

constexpr auto tower_keys = gun_with(Key{"position", position, one, "Where it stands."});
constexpr auto player_keys =
    gun_with(Key{"point", text, one, "The point where the player starts, and which follows.", {}, Names::points},
             Key{"speed", number, one, "Distance in a second. Default: 120."});

constexpr auto camp_keys = std::to_array<Key>({
    {"team", text, one, "The team that they fight for.", {}, Names::teams},
    {"lane", text, one, "The lane that they march along. With none they stay near.", {}, Names::lanes},
    {"reverse", flag, one, "If true, they march from the lane's end to its start."},
});

constexpr auto look_keys = std::to_array<Key>({
    {"shape", word, one, "Its outline.", "circle square triangle diamond hexagon star"},
    colour_key,
});

} // namespace

Section section_of(Type type) {
    static constexpr auto sections = std::to_array<Section>({
        {"a value", value_keys},
        {"a chapter", chapter_keys},
        {"a prefab", prefab_keys},
        {"a pool", pool_keys},
        {"a point", point_keys},
        {"a variable", variable_keys},
        {"a scale", scale_keys},
        {"a trait", trait_keys},
        {"a spawner", spawner_keys},
        {"a wave", wave_keys},
        {"the arena", arena_keys},
        {"a team", team_keys},
        {"a tower", tower_keys},
        {"a point of the arena", camp_keys},
        {"a look", look_keys},
        {"the player", player_keys},
    });
    return type < value ? Section{} : sections[static_cast<std::size_t>(type) - static_cast<std::size_t>(value)];
}

std::span<const Key> common_keys() {
    return common;
}

std::vector<std::string_view> words_of(std::string_view words) {
    std::vector<std::string_view> parted;
    while (!words.empty())
        parted.push_back(take_word(words));
    return parted;
}

bool may_hold_names(std::string_view written) {
    static const std::vector<std::string_view> maps = [] {
        std::vector<std::string_view> found;
        for (auto type = static_cast<int>(value); type <= static_cast<int>(player); ++type) {
            for (const Key& key : section_of(static_cast<Type>(type)).keys) {
                if (key.form >= map)
                    found.push_back(key.name);
            }
        }
        return found;
    }();
    return std::any_of(maps.begin(), maps.end(), [written](std::string_view key) { return same_word(key, written); });
}

const Key* find_key(Type type, std::string_view written) {
    const std::span<const Key> own = section_of(type).keys;
    for (const Key& key : own) {
        if (key.name == written)
            return &key;
    }
    for (const std::span<const Key> keys : {own, common_keys()}) {
        for (const Key& key : keys) {
            if (same_word(key.name, written) || (key.type == colour && same_word(written, "color")))
                return &key;
        }
    }
    return nullptr;
}

} // namespace spawnwell::detail
