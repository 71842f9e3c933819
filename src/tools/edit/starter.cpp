#include "tools/edit/starter.hpp"

#include <fmt/format.h>

#include <set>

namespace spawnwell::edit {

namespace {

constexpr std::string_view starter_body = R"(

  // The kinds of monster. "stats" are for the game to read. "lifetime" stands in for the player in a simulation.
  "prefabs": {
    "Slime": { "stats": { "hp": 30, "speed": 50 }, "lifetime": [4, 8] },
    "Ogre": { "stats": { "hp": 400, "speed": 25, "radius": 20 }, "lifetime": 12, "onDeath": { "Slime": 3 } }
  },

  // Objects made ahead for each prefab. "spawnwell size" says how many each one needs.
  "poolSize": 20,

  // Where monsters appear.
  "points": {
    "gate": { "position": [0, 0], "radius": 60 },
    "swamp": { "position": [400, 100], "radius": 90 }
  },

  // These run through the whole chapter. This one keeps four slimes alive, and replaces each after 1 to 3 seconds.
  "spawners": [
    { "name": "wanderers", "prefab": "Slime", "keep": 4, "respawn": [1, 3], "at": "swamp" }
  ],

  // These run one after another. A wave ends when its monsters are dead.
  "waves": [
    {
      "name": "Scouts",
      "repeat": 3,
      "delay": 2,
      "spawners": [
        // Four in the first turn, and two more in each one after it.
        { "prefab": "Slime", "count": { "start": 4, "add": 2 }, "every": 0.8, "at": "gate" }
      ]
    },
    {
      "name": "Boss",
      "delay": 3,
      "spawners": [
        { "name": "guards", "prefab": "Slime", "count": 6, "batch": 3, "every": 2, "at": "gate" },
        { "prefab": "Ogre", "count": 1, "afterDead": "guards", "at": "gate" }
      ]
    }
  ]
}
)";

// For keys where a plain 1 would be a poor start.
constexpr auto first_numbers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"poolSize", "20"}, {"size", "20"},       {"max", "100"},   {"maxAlive", "50"},  {"duration", "60"},
    {"timeout", "60"},  {"lifetime", "10"},   {"count", "10"},  {"keep", "5"},       {"budget", "10"},
    {"over", "10"},     {"radius", "50"},     {"repeat", "3"},  {"everyTurns", "2"}, {"limit", "100"},
    {"times", "1.1"},   {"perSeconds", "30"}, {"hp", "1000"},   {"damage", "50"},    {"range", "150"},
    {"speed", "120"},   {"rebuild", "10"},    {"splash", "30"}, {"batch", "2"},      {"bag", "5"},
    {"traits", "0.1"},  {"endAtLeft", "2"},
});

std::string first_name(const Draft& draft, const KeyPath& path, Names kind, std::string_view fallback) {
    const std::vector<std::string> names = names_for(draft, path, kind);
    return json_string(names.empty() ? fallback : names.front());
}

std::string starter_object(const Draft& draft, const KeyPath& path, Type type) {
    switch (type) {
    case Type::prefab:
        return R"({ "stats": { "hp": 100, "speed": 60 }, "lifetime": 10 })";
    case Type::pool:
        return "20";
    case Type::point:
        return R"({ "position": [200, 200], "radius": 50 })";
    case Type::variable:
        return R"({ "default": 1, "min": 1, "max": 4 })";
    case Type::trait: {
        const std::vector<std::string> stats = names_for(draft, path, Names::stats);
        if (stats.empty())
            return "{}";
        const bool has_hp = std::find(stats.begin(), stats.end(), "hp") != stats.end();
        return fmt::format(R"({{ "stats": {{ {}: 2 }} }})", json_string(has_hp ? "hp" : stats.front()));
    }
    case Type::spawner: {
        const std::vector<std::string> points = names_for(draft, path, Names::points);
        return fmt::format(R"({{ "prefab": {}, "count": 5, "every": 1{} }})",
                           first_name(draft, path, Names::prefabs, "Monster"),
                           points.empty() ? "" : fmt::format(", \"at\": {}", json_string(points.front())));
    }
    case Type::wave:
        return fmt::format(R"({{ "delay": 2, "spawners": [{}] }})", starter_object(draft, path, Type::spawner));
    case Type::tower:
        return fmt::format(R"({{ "team": {}, "position": [300, 300] }})",
                           first_name(draft, path, Names::teams, "team"));
    case Type::player:
        return fmt::format(R"({{ "team": {}, "point": {} }})", first_name(draft, path, Names::teams, "team"),
                           first_name(draft, path, Names::points, "point"));
    default:
        return "{}";
    }
}

std::string starter_single(const Draft& draft, const KeyPath& path, const Shape& shape) {
    const Key& key = *shape.key;
    switch (shape.type) {
    case Type::any:
        return "{}";
    case Type::text:
        if (key.name == "name" || key.names == Names::nothing)
            return json_string(key.name == "include" ? "shared.json" : key.name == "name" ? "unnamed" : "");
        return first_name(draft, path, key.names, "go");
    case Type::flag:
        return key.name == "poolable" ? "false" : "true";
    case Type::word:
        return json_string(key.words.substr(0, key.words.find(' ')));
    case Type::position:
        return "[100, 100]";
    case Type::pair:
        return path.front().key == "arena" ? "[1600, 900]" : "[200, 100]";
    case Type::colour:
        return "\"#4aa3ff\"";
    case Type::steps: {
        const Node* steps = draft.find(parent_of(path));
        const bool has_last =
            steps != nullptr && !steps->members.empty() && !steps->members.back().value->members.empty();
        const double gap = key.name == "steps" ? 1 : 30;
        return fmt::format("[{}, 1]", has_last ? steps->members.back().value->members.front().value->number + gap : 0);
    }
    case Type::number:
    case Type::whole:
    case Type::value: {
        const auto known = std::find_if(first_numbers.begin(), first_numbers.end(),
                                        [&key](const auto& entry) { return entry.first == key.name; });
        const bool is_factor = shape_at(parent_of(path)).type == Type::scale;
        return std::string(known != first_numbers.end() && !is_factor ? known->second : "1");
    }
    default:
        return starter_object(draft, path, shape.type);
    }
}

void add_keys(const Node* map, std::vector<std::string>& names) {
    if (map == nullptr || !map->is(Node::Kind::object))
        return;
    for (const Member& member : map->members)
        names.emplace_back(member.key);
}

// The keys beside `path` that the reader finds in conflict. Of two rivals, it names the later.
std::vector<KeyPath> conflicts_beside(const Draft& draft, const KeyPath& path) {
    std::vector<KeyPath> found;
    for (const Diagnostic& diagnostic : draft.result().diagnostics) {
        KeyPath at = diagnostic.code == Code::conflicting_keys ? draft.path_at(draft.place_of(diagnostic)) : path;
        if (at != path && parent_of(at) == parent_of(path) && draft.origin(at).kind == Origin::Kind::own)
            found.push_back(std::move(at));
    }
    return found;
}

} // namespace

std::string starter_chapter(std::string_view name, std::string_view schema) {
    return fmt::format("// A Spawnwell chapter. Times are seconds. \"spawnwell edit\" shows every key with its "
                       "help.\n{{\n  {},\n  {},{}",
                       member_text("$schema", json_string(schema)), member_text("name", json_string(name)),
                       starter_body);
}

std::vector<std::string> names_for(const Draft& draft, const KeyPath& path, Names kind) {
    std::vector<std::string> names;
    const std::map<Names, KeyPath> maps{{Names::prefabs, {"prefabs"}},      {Names::points, {"points"}},
                                        {Names::traits, {"traits"}},        {Names::variables, {"variables"}},
                                        {Names::teams, {"arena", "teams"}}, {Names::lanes, {"arena", "lanes"}}};
    if (const auto map = maps.find(kind); map != maps.end() || draft.root() == nullptr) {
        add_keys(map != maps.end() ? draft.find(map->second) : nullptr, names);
        const Key* key = shape_at(path).key;
        if (key != nullptr && (key->name == "prefab" || key->name == "bag"))
            add_keys(draft.find({"squads"}), names);
        return names;
    }
    // A spawner can wait for the others of its own list.
    const std::size_t depth = !path.empty() && path.front().key == "waves" ? 3 : 1;
    const auto is_sibling = [&](const KeyPath& at) {
        return at.size() == depth + 2 && path.size() > depth && at.back().key == "name" && at[depth] != path[depth] &&
               std::equal(at.data(), at.data() + depth, path.data());
    };
    std::set<std::string> found;
    walk(*draft.root(), [&](const KeyPath& at, const Shape& shape, const Member& member) {
        if (shape.key == nullptr || shape.key->names != kind)
            return;
        if (kind == Names::stats && at.size() == 4 && at.front().key == "prefabs")
            found.emplace(member.key);
        else if (member.value->is(Node::Kind::text) && (kind == Names::signals || is_sibling(at)))
            found.emplace(member.value->text);
    });
    return {found.begin(), found.end()};
}

std::string starter_value(const Draft& draft, const KeyPath& path) {
    const Shape shape = shape_at(path);
    if (shape.form == Form::map && shape.key->name == "bag")
        return fmt::format("{{ {}: 5 }}", first_name(draft, path, Names::prefabs, "Monster"));
    if (shape.key == nullptr || shape.form == Form::map || shape.form == Form::map_of_lists)
        return "{}";
    if (shape.form == Form::name_or_map)
        return first_name(draft, path, Names::prefabs, "Monster");
    if (shape.form != Form::list)
        return starter_single(draft, path, shape);
    if (shape.type == Type::position)
        return "[[100, 100], [700, 400]]";
    return fmt::format("[{}]", starter_single(draft, path / 0, shape));
}

void add_key(Draft& draft, const KeyPath& path) {
    const std::string value = starter_value(draft, path);
    const bool had_conflicts = !conflicts_beside(draft, path).empty();
    Draft trial = draft.trial();
    trial.set(path, value);
    trial.move(path, 0);
    draft.change([&] {
        draft.set(path, value);
        for (std::vector<KeyPath> rivals; !had_conflicts && !(rivals = conflicts_beside(trial, path)).empty();) {
            trial.erase(rivals.front());
            draft.erase(rivals.front());
        }
    });
}

KeyPath add_entry(Draft& draft, const KeyPath& path) {
    const Shape shape = shape_at(path);
    const Node* node = draft.find(path);
    KeyPath entry = path / (node != nullptr && node->is(Node::Kind::list) ? node->members.size() : 0);
    if (shape.holds_names()) {
        // Settings for things that are defined elsewhere go to the first that has none.
        std::vector<std::string> names;
        if (!shape.defines_names())
            names = names_for(draft, path, shape.key->names);
        std::erase_if(names, [&](const std::string& name) {
            return node != nullptr &&
                   (node->find(name) != nullptr || (node->is(Node::Kind::text) && node->text == name));
        });
        const std::string_view plural = shape.key->name;
        const bool is_new_thing = names.empty();
        if (is_new_thing && !shape.defines_names() && shape.key->names == Names::prefabs)
            throw Refusal(fmt::format("every prefab is in {} already", to_text(path)));
        if (is_new_thing && !shape.defines_names() && shape.key->names == Names::traits)
            throw Refusal("there is no other trait: add one to the chapter's traits first");
        entry.back() = is_new_thing ? unused_name(node, plural.substr(0, plural.size() - 1)) : names.front();
    }
    draft.change([&] {
        if (node != nullptr && node->is(Node::Kind::text) && shape.form == Form::one_or_list) {
            draft.set(path, fmt::format("[{}]", draft.json_at(path)));
            entry.back() = 1;
        }
        draft.set(entry, starter_value(draft, entry));
    });
    return entry;
}

} // namespace spawnwell::edit
