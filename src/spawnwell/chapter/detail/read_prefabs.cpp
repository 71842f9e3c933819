#include "spawnwell/chapter/detail/read.hpp"

#include <unordered_map>

namespace spawnwell::detail {

namespace {

// Merges each prefab over the one that it extends. It works without recursion, because a chain can be long.
class Extender {
public:
    Extender(Reading& reading, std::span<const Member> prefabs)
        : reading_(reading), prefabs_(prefabs.begin(), prefabs.end()), states_(prefabs.size(), State::fresh) {
        for (std::size_t i = 0; i < prefabs_.size(); ++i)
            indices_.emplace(prefabs_[i].key, i);
    }

    std::span<Member> run() {
        for (std::size_t i = 0; i < prefabs_.size() && !too_large_; ++i)
            resolve(i);
        return reading_.document.add(prefabs_);
    }

private:
    enum class State : std::uint8_t { fresh, open, done };

    std::optional<std::size_t> base_of(std::size_t prefab) {
        const Node& node = *prefabs_[prefab].value;
        const auto name =
            node.is(Node::Kind::object) ? Object(reading_, node, Type::prefab)["extends"].name() : std::nullopt;
        if (!name)
            return {};
        if (const auto found = indices_.find(name->name); found != indices_.end())
            return found->second;
        reading_.report.add_unknown(Code::unknown_prefab, name->place,
                                    join("there is no prefab ", in_quotes(name->name)), name->name, prefabs_,
                                    [](const Member& member) { return member.key; });
        return {};
    }

    void resolve(std::size_t first) {
        std::vector<std::size_t> chain;
        std::optional<std::size_t> next = first;
        for (; next && states_[*next] == State::fresh; next = base_of(*next)) {
            states_[*next] = State::open;
            chain.push_back(*next);
        }
        if (next && states_[*next] == State::open) {
            report_cycle({std::find(chain.begin(), chain.end(), *next), chain.end()});
            next.reset();
        }
        for (; !chain.empty(); next = chain.back(), chain.pop_back()) {
            states_[chain.back()] = State::done;
            if (next && !too_large_)
                merge(*next, prefabs_[chain.back()]);
        }
    }

    void merge(std::size_t base, Member& prefab) {
        Node* merged = reading_.document.merge(std::array{prefabs_[base].value, prefab.value});
        too_large_ = merged == nullptr;
        if (too_large_)
            reading_.report.add(Code::over_limit, prefab.key_place,
                                "the prefabs inherit too many keys from each other");
        else
            prefab.value = merged;
    }

    void report_cycle(std::span<const std::size_t> cycle) {
        std::string steps = in_quotes(prefabs_[cycle.back()].key);
        for (const std::size_t prefab : cycle)
            steps += join(prefab == cycle.front() ? " extends " : ", which extends ", in_quotes(prefabs_[prefab].key));
        reading_.report.add(Code::extends_cycle, prefabs_[cycle.back()].value->find("extends")->value->place,
                            "a prefab cannot extend itself: " + steps);
    }

    Reading& reading_;
    std::vector<Member> prefabs_;
    std::vector<State> states_;
    std::unordered_map<std::string_view, std::size_t> indices_;
    bool too_large_ = false;
};

void read_prefab(const Object& object, Prefab& prefab) {
    prefab.stats = read_named_values(object["stats"]);
    prefab.lifetime = read_value(object["lifetime"]);
    prefab.linger = read_value(object["linger"]);
    prefab.cost = object["cost"].number().value_or(1);
    prefab.poolable = object["poolable"].flag().value_or(true);
    object["onDeath"].for_each(Node::Kind::object, [&](const Field& entry) {
        prefab.on_death.push_back({entry.key(), entry.whole().value_or(0)});
    });
}

} // namespace

std::vector<Prefab> read_prefabs(const Field& field) {
    std::vector<Prefab> prefabs;
    if (!field.expect(Node::Kind::object))
        return prefabs;
    for (const Member& member : Extender(field.reading(), field.node().members).run()) {
        // Even one that cannot be read keeps its name, so that its uses are not reported too.
        Prefab& prefab = prefabs.emplace_back();
        prefab.name = member.key;
        if (const Field entry(field.reading(), &member, member.key); entry.expect(Node::Kind::object)) {
            const Object object(entry, Type::prefab);
            object.annotate(prefab);
            read_prefab(object, prefab);
        }
        prefab.place = member.key_place;
    }
    return prefabs;
}

} // namespace spawnwell::detail
