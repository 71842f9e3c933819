#include "spawnwell/spawn/detail/plan/plan.hpp"

#include "spawnwell/chapter/detail/spawner_names.hpp"
#include "spawnwell/chapter/detail/values/prefab_index.hpp"
#include "spawnwell/chapter/detail/values/value_ranges.hpp"

#include <algorithm>

namespace spawnwell::detail {

namespace {

template <class T, class NameOf>
std::vector<const T*> sorted_by_name(const std::vector<T>& elements, NameOf name_of) {
    std::vector<const T*> sorted;
    sorted.reserve(elements.size());
    for (const T& element : elements)
        sorted.push_back(&element);
    std::stable_sort(sorted.begin(), sorted.end(), [&](const T* a, const T* b) { return name_of(*a) < name_of(*b); });
    return sorted;
}

std::string_view key_of(const NamedValue& entry) {
    return entry.key.name;
}

// Gives equals different identities by their rank.
class Identities {
public:
    explicit Identities(std::uint64_t scope) : scope_(scope) {}

    std::uint64_t next(std::string_view name, bool is_own_name) {
        Hash hash;
        hash.add(scope_).add(name).add(is_own_name ? 1U : 0U);
        return Hash(hash).add(seen_[hash.value()]++).value();
    }

private:
    std::uint64_t scope_;
    std::unordered_map<std::uint64_t, std::uint64_t> seen_;
};

class Planner {
public:
    Planner(Plan& plan, SlotTable& table, KnownNames& names)
        : plan_(plan), chapter_(plan.chapter), table_(table), names_(names), prefab_index_(chapter_),
          ranges_(chapter_) {}

    void run() {
        add_prefabs();
        for (Index i = 0; i < chapter_.points.size(); ++i)
            plan_.points.emplace(chapter_.points[i].name, i);
        for (const Variable& variable : chapter_.variables)
            plan_.variables.emplace(variable.name, &variable);
        if (chapter_.signals) {
            for (const Reference& name : *chapter_.signals)
                signal(name);
        }
        if (chapter_.duration)
            plan_.duration = from_seconds(chapter_.duration->value);

        add_list(chapter_.spawners, nullptr, 0).scaled_stats = scaled_stats(chapter_.scale.get());
        Identities identities(1);
        std::int64_t turns_before = 0;
        for (const WaveRanges& ranges : ranges_.waves) {
            const Wave& wave = *ranges.wave;
            ListPlan& list = add_list(wave.spawners, &ranges, identities.next(wave.name, true));
            list.wave = &wave;
            list.scaled_stats = scaled_stats(wave.scale.get());
            list.after_signal = signal(wave.after_signal);
            list.turns = wave.repeat ? wave.repeat->value : endless_turns;
            list.turns_before = std::exchange(turns_before, std::min(turns_before + list.turns, endless_turns));
            plan_.widest_wave = std::max(plan_.widest_wave, list.size);
        }
        plan_.uses_signal.resize(names_.signals.size());
        rank_names();
    }

private:
    void rank_names() {
        plan_.point_ranks.resize(chapter_.points.size());
        for (const auto& [name, point] : plan_.points) {
            plan_.point_ranks[point] = size_of(plan_.points_by_name);
            plan_.points_by_name.push_back(point);
        }
        std::map<std::string_view, SignalId> signals;
        for (const ListPlan& list : plan_.lists) {
            if (list.after_signal)
                signals.emplace(names_.signals.name(list.after_signal), list.after_signal);
            for (const auto& listener : list.listeners)
                signals.emplace(names_.signals.name(listener.first), listener.first);
        }
        for (const auto& [name, id] : signals)
            plan_.signals_by_name.push_back(id);
    }

    void add_prefabs() {
        for (const Prefab& prefab : chapter_.prefabs)
            table_.add_prefab(prefab.name);
        plan_.prefabs.resize(table_.prefab_count());
        for (std::size_t i = 0; i < chapter_.prefabs.size(); ++i) {
            const Prefab& prefab = chapter_.prefabs[i];
            PrefabPlan& own = plan_.prefabs[table_.find(prefab.name).index()];
            own.source = &prefab;
            own.stats = given_stats(prefab.stats);
            own.options = prefab_index_.options[i];
            own.has_pool = prefab_index_.has_pool(i);
            own.is_used = own.has_pool || prefab_index_.can_spawn[i];
            own.cost = from_seconds(prefab.cost.value).count();
            const auto name_of = [](const Prefab::Child& child) -> std::string_view { return child.prefab.name; };
            for (const Prefab::Child* child : sorted_by_name(prefab.on_death, name_of)) {
                if (child->count.value > 0)
                    own.children.push_back({table_.find(child->prefab.name), child->count.value});
            }
        }
    }

    std::vector<StatPlan> stats(const std::vector<NamedValue>& values) {
        std::vector<StatPlan> planned;
        for (const NamedValue* stat : sorted_by_name(values, key_of))
            planned.push_back({names_.stats.add(stat->key.name), &stat->value});
        return planned;
    }

    std::vector<StatPlan> given_stats(const std::vector<NamedValue>& values) {
        std::vector<StatPlan> planned = stats(values);
        plan_.has_stat.resize(names_.stats.size());
        for (const StatPlan& stat : planned)
            plan_.has_stat[stat.id.index()] = true;
        return planned;
    }

    std::vector<StatPlan> scaled_stats(const Scale* scale) {
        return scale != nullptr ? stats(scale->stats) : std::vector<StatPlan>{};
    }

    SignalId signal(const std::optional<Reference>& name) {
        if (!name)
            return {};
        const SignalId id = names_.signals.add(name->name);
        plan_.uses_signal.resize(names_.signals.size());
        plan_.uses_signal[id.index()] = true;
        return id;
    }

    ListPlan& add_list(std::span<const Spawner> spawners, const WaveRanges* wave, std::uint64_t identity) {
        ListPlan& list = plan_.lists.emplace_back();
        list.first = size_of(plan_.spawners);
        list.size = size_of(spawners);
        list.identity = identity;
        const Groups groups(spawners);
        const Goal goal(spawners, wave != nullptr ? wave->wave : nullptr);
        list.has_goal = goal.exists();
        list.groups.resize(groups.members.size());
        Identities identities(identity);
        for (Index i = 0; i < list.size; ++i) {
            const Spawner& source = spawners[i];
            SpawnerPlan& spawner = plan_.spawners.emplace_back();
            spawner.source = &source;
            spawner.list = size_of(plan_.lists) - 1;
            spawner.identity = identities.next(name_or_prefab(source), !source.name.empty());
            add_picks(spawner, wave);
            add_conditions(spawner, i, list, groups);
            if (source.count_all)
                list.count_all.push_back(i);
            if (spawner.keep_varies)
                list.varying_keeps.push_back(i);
            if (!source.name.empty())
                plan_.spawner_names.emplace(source.name, list.first + i);
            spawner.is_awaited = goal.waits_for(source);
            plan_.counts_all = plan_.counts_all || source.count_all;
        }
        std::sort(list.listeners.begin(), list.listeners.end());
        return list;
    }

    void add_picks(SpawnerPlan& spawner, const WaveRanges* wave) {
        const Spawner& source = *spawner.source;
        for (const Reference& member : source.squad)
            spawner.prefabs.push_back(table_.find(member.name));
        for (const NamedValue* choice : sorted_by_name(source.prefabs, key_of)) {
            spawner.prefabs.push_back(table_.find(choice->key.name));
            spawner.weights.push_back(&choice->value);
            spawner.weights_vary = spawner.weights_vary || choice->value.formula;
            spawner.has_random_weights = spawner.has_random_weights || is_random(choice->value);
        }
        for (const Reference& point : source.at)
            spawner.points.push_back(plan_.points.at(point.name));
        spawner.stats = given_stats(source.stats);
        spawner.scaled_stats = scaled_stats(source.scale.get());
        spawner.draws_picks = spawner.weights.size() > 1 || source.budget;
        const auto scales = scales_of(chapter_, wave != nullptr ? wave->wave : nullptr, source);
        spawner.adjusts_stats =
            !source.stats.empty() || std::any_of(scales.begin(), scales.end(), [](const Scale* scale) {
                return scale != nullptr && !scale->stats.empty();
            });
        spawner.squad_size = std::max<std::int64_t>(std::ssize(source.squad), 1);
        spawner.cheapest_pick = source.budget ? from_seconds(prefab_index_.least_cost(source)).count() : 1;

        SpawnerRanges ranges(ranges_, wave, source);
        if (source.keep) {
            const auto values = ranges.values_behind(source.keep, &Scale::keep);
            spawner.keep_varies =
                std::any_of(values.begin(), values.end(), [](auto* v) { return v->formula != nullptr; });
        }
        if (!ranges.takes_part())
            return;
        const auto most_at_once = [&] {
            const std::int64_t amount = ranges.amount().high;
            const std::int64_t picks =
                source.budget ? picks_for(amount, to_seconds(Time(spawner.cheapest_pick))) : amount;
            return std::min(picks, source.keep ? ranges.keep().high : ranges.batch().high);
        };
        spawner.at_once.high = most_at_once();
        ranges.k.high = ranges.k.low;
        ranges.start.high = ranges.later.high = 0;
        spawner.at_once.low = most_at_once();
    }

    void add_conditions(SpawnerPlan& spawner, Index own, ListPlan& list, const Groups& groups) {
        const Spawner& source = *spawner.source;
        if (const auto group = groups.find(source.name)) {
            spawner.group = static_cast<Index>(*group);
            list.groups[*group].members.push_back(own);
        }
        const auto depend = [&](const std::vector<Reference>& names, std::vector<Index> GroupPlan::*dependents) {
            std::vector<Index> found;
            for (const Reference& name : names) {
                found.push_back(static_cast<Index>(*groups.find(name.name)));
                (list.groups[found.back()].*dependents).push_back(own);
            }
            return found;
        };
        spawner.after_spawned = depend(source.after_spawned, &GroupPlan::wait_for_spawned);
        spawner.after_dead = depend(source.after_dead, &GroupPlan::wait_for_dead);
        spawner.until_dead = depend(source.until_dead, &GroupPlan::stop_at_dead);
        spawner.after_signal = signal(source.after_signal);
        spawner.until_signal = signal(source.until_signal);
        for (const SignalId heard : {spawner.after_signal, spawner.until_signal}) {
            if (heard)
                list.listeners.emplace_back(heard, own);
        }
    }

    Plan& plan_;
    const Chapter& chapter_;
    SlotTable& table_;
    KnownNames& names_;
    PrefabIndex prefab_index_;
    ChapterRanges ranges_;
};

} // namespace

Plan::Plan(Chapter checked, SlotTable& table, KnownNames& names) : chapter(std::move(checked)) {
    Planner(*this, table, names).run();
}

} // namespace spawnwell::detail
