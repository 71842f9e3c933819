#include "support/generator.hpp"

#include "spawnwell/detail/random.hpp"
#include "spawnwell/detail/text.hpp"

#include <array>
#include <vector>

namespace spawnwell::test {

namespace {

using detail::join;

constexpr int prefab_count = 4;

// Each statement draws at most once, since the order of a call's arguments differs between compilers.
class Generator {
public:
    Generator(std::uint64_t seed, Flavour flavour) : random_(seed), varied_(flavour == Flavour::varied) {}

    std::string chapter() {
        text_ = "'variables': {'v': {'default': 0, 'min': 0, 'max': 2}}, 'points': {'p': {'radius': 5}, 'q': "
                "{'radius': 5, 'spread': 'even'}}, 'prefabs': {";
        for (int i = 0; i < prefab_count; ++i)
            prefab(i);
        text_ += "}, 'pools': {";
        for (int i = 0; i < prefab_count; ++i)
            pool(i);
        text_ += "}, ";
        maybe(50, "maxAlive", between(2, 8));
        const int waves = between(0, 2);
        spawners(between(waves == 0 ? 1 : 0, 3), false);
        text_ += "'waves': [";
        for (int i = 0; i < waves; ++i)
            wave();
        return text_ + "]";
    }

private:
    int between(int low, int high) {
        return low + static_cast<int>(random_.below(static_cast<std::uint64_t>(high - low) + 1));
    }
    bool chance(int percent) { return between(1, 100) <= percent; }
    std::string any_prefab() { return join("'P", between(0, prefab_count - 1), "'"); }

    template <class T>
    void put(std::string_view key, const T& value) {
        text_ += join("'", key, "': ", value, ", ");
    }

    template <class T>
    bool maybe(int percent, std::string_view key, const T& value) {
        const bool is_there = chance(percent);
        if (is_there)
            put(key, value);
        return is_there;
    }

    std::string value(int low, int high) {
        const int a = between(low, high);
        const int b = between(a, high);
        const std::array<std::string, 6> forms{
            join("{'start': ", a, ", 'add': 1, 'perSeconds': 3, 'limit': ", b, "}"),
            join("[", a, ", ", b, "]"),
            join("{'cycle': [", b, ", ", a, "]}"),
            join("{'start': ", a, ", 'add': 1, 'limit': ", b, "}"),
            join("{'start': ", a, ", 'add': 1, 'perVariable': 'v', 'limit': ", b, "}"),
            join("{'stepsSeconds': [[0, ", b, "], [4, ", a, "]]}")};
        return varied_ && chance(40) ? forms[random_.below(forms.size())] : join(a);
    }

    void prefab(int index) {
        text_ += join("'P", index, "': {'onDeath': {");
        for (int child = index + 1; child < prefab_count; ++child)
            maybe(20, join("P", child), between(1, 3));
        text_ += "}, ";
        put("lifetime", value(1, 5));
        maybe(varied_ ? 50 : 0, "stats", join("{'hp': ", index + 1, "}"));
        maybe(15, "linger", value(1, 4));
        maybe(30, "cost", between(1, 3));
        text_ += "}, ";
    }

    void pool(int index) {
        constexpr std::array<std::string_view, 4> policies{"'whenEmpty': 'wait'", "'whenEmpty': 'skip'",
                                                           "'whenEmpty': 'recycle'", "'max': 4"};
        const int size = between(1, 4);
        if (chance(70))
            text_ += join("'P", index, "': {'size': ", size, ", ", policies[random_.below(policies.size())], "}, ");
    }

    void wave() {
        text_ += "{";
        maybe(50, "repeat", between(1, 3));
        maybe(30, "delay", value(0, 3));
        maybe(30, "clear", "true");
        if (!maybe(25, "duration", value(0, 9))) {
            maybe(20, "timeout", value(1, 9));
            maybe(30, "endWhen", chance(50) ? "'spawned'" : "'allDead'");
        }
        maybe(varied_ ? 15 : 0, "afterSignal", "'go'");
        spawners(between(1, 4), true);
        text_ += "}, ";
    }

    void spawners(int count, bool in_wave) {
        text_ += "'spawners': [";
        for (int i = 0; i < count; ++i) {
            text_ += join("{'name': 's", i, "', ");
            chance(30) ? keeper() : batches();
            maybe(35, "delay", value(0, 4));
            maybe(12, "optional", "true");
            for (const std::string_view key : {"afterSpawned", "afterDead"})
                maybe(i > 0 ? 20 : 0, key, join("'s", between(0, std::max(i - 1, 0)), "'"));
            if (maybe(10, "untilDead", join("'s", between(0, count - 1), "'")))
                maybe(50, "clear", "true");
            maybe(in_wave ? 15 : 0, "everyTurns", 2);
            maybe(varied_ ? 15 : 0, "afterSignal", "'go'");
            maybe(varied_ ? 40 : 0, "at", "['p', 'q']");
            maybe(varied_ ? 10 : 0, "scale", "{'count': 1.5, 'keep': {'cycle': [1, 2]}}");
            text_ += "}, ";
        }
        text_ += "], ";
    }

    void choice() { put("prefab", varied_ && chance(35) ? "{'P0': 1, 'P2': [0, 2], 'P3': 1}" : any_prefab()); }

    void keeper() {
        choice();
        put("keep", value(1, 4));
        maybe(50, "respawn", value(0, 3));
        maybe(15, "firstRespawn", value(0, 3));
        if (maybe(70, "count", value(0, 6)))
            maybe(10, "ignoreCap", "true");
        else
            maybe(40, "countAll", "true");
    }

    void batches() {
        const bool is_squad = chance(25);
        if (const std::string first = any_prefab(); is_squad)
            put("squad", join("[", first, ", ", any_prefab(), "]"));
        else
            choice();
        maybe(40, "batch", value(1, is_squad ? 2 : 3));
        maybe(30, "maxAlive", between(2, 5));
        if (maybe(10, "count", "'endless'"))
            return put("every", value(2, 4));
        const bool has_budget = varied_ && !is_squad && chance(15);
        put(has_budget ? "budget" : "count", value(0, 6));
        maybe(10, "ignoreCap", "true");
        if (!maybe(50, "every", value(0, 3)) && !has_budget)
            maybe(30, "over", value(0, 6));
    }

    detail::Random random_;
    bool varied_;
    std::string text_;
};

} // namespace

std::string generate_chapter(std::uint64_t seed, Flavour flavour) {
    return Generator(seed, flavour).chapter();
}

} // namespace spawnwell::test
