#include "spawnwell/chapter/detail/check/check.hpp"

namespace spawnwell::detail {

namespace {

template <class T>
constexpr bool holds_number =
    std::is_same_v<T, Value> || std::is_same_v<T, Whole> || std::is_same_v<T, Setting<double>>;
template <class T>
constexpr bool holds_number<std::optional<T>> = holds_number<T>;

class NumberCheck {
public:
    explicit NumberCheck(Checking& checking) : checking_(checking), chapter_(checking.chapter) {}

    void run() {
        check(chapter_.pool_size, "poolSize", Rule::count);
        check(chapter_.max_alive, "maxAlive", Rule::positive_count);
        for (const Variable& variable : chapter_.variables)
            check(variable);
        for (const Prefab& prefab : chapter_.prefabs)
            mark(&prefab, [&] { check(prefab); });
        for (const PoolSetting& pool : chapter_.pools)
            check(pool);
        for (const Point& point : chapter_.points)
            check(point);
        check_total_size();
        mark(&chapter_, [&] { check(chapter_.duration, "duration", Rule::time); });
        check(chapter_.scale.get());
        check_traits();
        for (const Wave& wave : chapter_.waves)
            mark(&wave, [&] { check_fields(wave); });
        for_each_spawner(chapter_, [this](const Spawner& spawner, const Wave* wave) {
            has_turn_ = wave != nullptr;
            mark(&spawner, [&] { check_fields(spawner); });
            check(spawner.scale.get());
        });
        has_turn_ = true;
        for (const Wave& wave : chapter_.waves)
            check(wave.scale.get());
    }

private:
    template <class Check>
    void mark(const void* part, Check run_checks) {
        const std::size_t errors = checking_.report.error_count();
        run_checks();
        if (checking_.report.error_count() != errors)
            checking_.unsound.insert(part);
    }

    void check(const Value& value, std::string_view label, Rule rule) {
        if (check_value(checking_, value, label, rule) && !has_turn_ && uses_turn_clock(value)) {
            checking_.report.add(
                Code::bad_value, value.place,
                join(in_quotes(label), " is not read within a turn, so it cannot have the turn's clock"),
                R"("clock": "turn" is only for a wave's "scale" and its spawners.)");
        }
    }

    template <class T>
    void check(const Setting<T>& number, std::string_view label, Rule rule) {
        check_number(checking_, static_cast<double>(number.value), number.place, label, rule);
    }

    template <class T>
    void check(const std::optional<T>& number, std::string_view label, Rule rule) {
        if (number)
            check(*number, label, rule);
    }

    void check(const std::vector<NamedValue>& values, Rule rule) {
        for (const NamedValue& entry : values)
            check(entry.value, entry.key.name, rule);
    }

    void refuse(Place place, std::string message, Code code = Code::bad_value) {
        checking_.report.add(code, place, std::move(message));
    }

    void check(const Variable& variable) {
        if (variable.min.value > variable.max.value) {
            refuse(variable.max.place, join("\"max\" must be at least \"min\", which is ", variable.min.value, ", not ",
                                            variable.max.value));
        } else if (variable.initial.value < variable.min.value || variable.initial.value > variable.max.value) {
            refuse(variable.initial.place, join("\"default\" must be from ", variable.min.value, " to ",
                                                variable.max.value, ", not ", variable.initial.value));
        } else if (variable.min.value < -largest_whole) {
            refuse(variable.min.place, join("\"min\" must be at least ", -largest_whole, ", not ", variable.min.value));
        } else if (variable.max.value > largest_whole) {
            refuse(variable.max.place, join("\"max\" is ", variable.max.value, ", and the limit is ", largest_whole),
                   Code::over_limit);
        }
    }

    void check(const Prefab& prefab) {
        check_fields(prefab);
        for (const Prefab::Child& child : prefab.on_death)
            check(child.count, child.prefab.name, Rule::count);
    }

    void check_traits() {
        for (const Trait& trait : chapter_.traits)
            check(trait.stats, Rule::not_negative);
        if (chapter_.traits.size() > limits::traits) {
            refuse(chapter_.traits[limits::traits].place,
                   join("there are ", chapter_.traits.size(), " traits, and the limit is ", limits::traits),
                   Code::over_limit);
        }
    }

    void check(const PoolSetting& pool) {
        check(pool.size, "size", Rule::count);
        check(pool.max, "max", Rule::count);
        if (pool.size && pool.max && pool.max->value >= 0 && pool.max->value < pool.size->value) {
            refuse(pool.max->place,
                   join("\"max\" must be at least the pool's size, ", pool.size->value, ", not ", pool.max->value));
        }
        const auto prefab = checking_.prefab_index.find(pool.prefab.name);
        if (prefab && !chapter_.prefabs[*prefab].poolable) {
            refuse(pool.prefab.place, join(in_quotes(pool.prefab.name), " has \"poolable\": false, so it has no pool"),
                   Code::conflicting_keys);
        }
    }

    void check(const Point& point) {
        for (const double axis : {point.position.x, point.position.y, point.position.z})
            check_distance(std::abs(axis), point.place, "position");
        check_distance(point.radius.value, point.radius.place, "radius");
        check_distance(point.inner_radius.value, point.inner_radius.place, "innerRadius");
        if (point.radius.value >= 0 && point.inner_radius.value > point.radius.value) {
            refuse(point.inner_radius.place, join("\"innerRadius\" must be at most the \"radius\", ",
                                                  point.radius.value, ", not ", point.inner_radius.value));
        }
        if (point.size) {
            for (const double side : point.size->value)
                check_distance(side, point.size->place, "size");
        }
    }

    // Small enough that its square is finite, even as a float.
    void check_distance(double distance, Place place, std::string_view label) {
        if (check_number(checking_, distance, place, label, Rule::not_negative) && distance > 1e15)
            refuse(place, join(in_quotes(label), " is ", distance, ", and the limit is 1e15"), Code::over_limit);
    }

    void check_total_size() {
        std::int64_t total = 0;
        const PrefabIndex& prefab_index = checking_.prefab_index;
        for (std::size_t i = 0; i < chapter_.prefabs.size(); ++i) {
            total += prefab_index.has_pool(i) ? static_cast<std::int64_t>(prefab_index.options[i].size) : 0;
            if (total <= limits::count)
                continue;
            const PoolSetting* own = prefab_index.settings[i];
            const Whole& size = own != nullptr && own->size ? *own->size : chapter_.pool_size;
            if (size.value <= limits::count) {
                refuse(size.place ? size.place : chapter_.prefabs[i].place,
                       join("the pools would hold more than ", limits::count, " objects together"), Code::over_limit);
            }
            return;
        }
    }

    void check(const Scale* scale) {
        if (scale == nullptr)
            return;
        mark(scale, [&] {
            check(scale->count, "count", Rule::not_negative);
            check(scale->keep, "keep", Rule::not_negative);
        });
        check(scale->stats, Rule::not_negative);
    }

    // Each field by the rule in its key's row. A scale is judged apart, since its faults spoil less.
    template <class Owner>
    void check_fields(const Owner& owner) {
        for_each_field(owner, [&]<class T>(const Key& key, const T& field) {
            if constexpr (std::is_same_v<T, std::vector<NamedValue>>)
                check(field, key.rule);
            else if constexpr (holds_number<T>)
                check(field, key.name, key.rule);
        });
    }

    Checking& checking_;
    const Chapter& chapter_;
    // Whether the values that are being checked are read within a turn.
    bool has_turn_ = false;
};

} // namespace

void check_numbers(Checking& checking) {
    NumberCheck(checking).run();
}

} // namespace spawnwell::detail
