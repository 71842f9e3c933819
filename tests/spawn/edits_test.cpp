// Ordinary edits of chapters that have no names. Each spawner's `data`, which the matching never reads, says which it
// is.

#include "support/generated.hpp"

#include "spawnwell/chapter/json_data.hpp"
#include "spawnwell/detail/random.hpp"
#include "spawnwell/detail/text.hpp"

#include <map>
#include <set>

namespace spawnwell::test {

namespace {

using detail::join;

struct DraftSpawner {
    std::uint64_t id = 0;
    std::string name;
    // One prefab with its count, or a bag.
    std::map<std::string, std::uint64_t> picks;
    bool is_bag = false;
};

struct DraftWave {
    std::string name;
    std::vector<DraftSpawner> spawners;
};

class Designer {
public:
    explicit Designer(std::uint64_t seed) : random_(seed) {
        for (std::uint64_t count = 2 + random_.below(5); count > 0; --count)
            waves.push_back(new_wave());
    }

    void edit() {
        DraftWave& wave = any_of(waves);
        switch (random_.below(7)) {
        case 0:
            return move_one(waves, [this](DraftWave& moved) { retune(any_of(moved.spawners)); });
        case 1:
            return move_one(wave.spawners, [this](DraftSpawner& moved) { retune(moved); });
        case 2:
            insert_anywhere(waves, new_wave());
            break;
        case 3:
            insert_anywhere(wave.spawners, new_spawner());
            break;
        case 4:
            take_any(waves);
            break;
        case 5:
            if (wave.spawners.size() > 1)
                take_any(wave.spawners);
            break;
        default:
            wave.name = "named";
            any_of(wave.spawners).name = "named";
        }
        for (DraftWave& each : waves) {
            if (random_.below(3) == 0)
                retune(any_of(each.spawners));
        }
    }

    [[nodiscard]] std::string keys() const {
        std::string text = "'name': 'Level', 'prefabs': {'A': {}, 'B': {}, 'C': {}, 'D': {}}, 'waves': [";
        for (const DraftWave& wave : waves) {
            text += wave.name.empty() ? "{'spawners': [" : join("{'name': '", wave.name, "', 'spawners': [");
            for (const DraftSpawner& spawner : wave.spawners) {
                text += join("{'data': {'id': ", spawner.id, "}, 'every': 0.", 50 + spawner.id, ", ");
                text += spawner.name.empty() ? "" : join("'name': '", spawner.name, "', ");
                text += spawner.is_bag ? "'bag': {" : "";
                for (const auto& [prefab, count] : spawner.picks)
                    text += spawner.is_bag ? join("'", prefab, "': ", count, ",")
                                           : join("'prefab': '", prefab, "', 'count': ", count);
                text += spawner.is_bag ? "}}," : "},";
            }
            text += "]},";
        }
        return text + "]";
    }

    std::vector<DraftWave> waves;

private:
    template <class T>
    T& any_of(std::vector<T>& list) {
        return list[static_cast<std::size_t>(random_.below(list.size()))];
    }

    template <class T>
    T take_any(std::vector<T>& list) {
        const auto place = list.begin() + static_cast<std::ptrdiff_t>(random_.below(list.size()));
        T taken = *place;
        list.erase(place);
        return taken;
    }

    template <class T>
    void insert_anywhere(std::vector<T>& list, const T& item) {
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(random_.below(list.size() + 1)), item);
    }

    template <class T, class Change>
    void move_one(std::vector<T>& list, Change change) {
        T moved = take_any(list);
        if (random_.below(2) == 0)
            change(moved);
        insert_anywhere(list, moved);
    }

    std::string any_prefab() { return {static_cast<char>('A' + random_.below(4))}; }

    void retune(DraftSpawner& spawner) {
        const std::string prefab = spawner.is_bag ? any_prefab() : spawner.picks.begin()->first;
        spawner.picks[prefab] = 1 + random_.below(6);
    }

    DraftSpawner new_spawner() {
        DraftSpawner spawner{++last_id_, "", {}, random_.below(3) == 0};
        while (spawner.picks.size() < (spawner.is_bag ? 2U : 1U))
            spawner.picks.emplace(any_prefab(), 1).first->second += random_.below(6);
        return spawner;
    }

    DraftWave new_wave() {
        DraftWave wave;
        for (std::uint64_t count = 1 + random_.below(3); count > 0; --count)
            wave.spawners.push_back(new_spawner());
        return wave;
    }

    detail::Random random_;
    std::uint64_t last_id_ = 0;
};

// By a spawner's id, then by prefab.
using Released = std::map<std::uint64_t, std::map<std::string, std::uint64_t>>;

std::uint64_t id_of(const Spawner& spawner) {
    return static_cast<std::uint64_t>(JsonData(spawner.data)["id"].number(0));
}

void play_and_count(Stage& stage, std::uint64_t seconds, Released& released) {
    for (; seconds > 0 && !stage.director.finished(); --seconds) {
        for (const Event& event : stage.director.advance(std::chrono::seconds(1))) {
            if (const Spawn* spawn = event.spawn()) {
                ++released[id_of(*stage.director.spawner(spawn->spawner))]
                          [std::string(stage.table.name(spawn->prefab))];
                stage.director.report_death(spawn->monster);
            }
        }
        REQUIRE(broken_invariant(stage.director).empty());
    }
}

} // namespace

TEST_CASE("After an ordinary edit, no pick that was out comes again and none that was to come is lost") {
    for (std::uint64_t seed = 1; seed <= 2 * chapters_to_generate(); ++seed) {
        Designer designer(seed);
        const std::string old_keys = designer.keys();
        Stage first(old_keys, {.seed = seed});
        Released before;
        play_and_count(first, 1 + seed % 11, before);
        // The spawners of the waves that are running or still to come.
        std::set<std::uint64_t> open;
        std::set<std::uint64_t> over;
        for (std::size_t wave = 0; wave < designer.waves.size(); ++wave) {
            for (const DraftSpawner& spawner : designer.waves[wave].spawners)
                (first.director.finished() || wave + 1 < first.director.wave_number() ? over : open).insert(spawner.id);
        }

        designer.edit();
        INFO("seed " << seed << "\n" << old_keys << "\n" << designer.keys());
        std::vector<std::byte> saved;
        REQUIRE(first.director.save_with_chapter(saved));
        Stage second(designer.keys());
        REQUIRE(second.director.restore(saved) == Restored::done);
        // A second save holds the new order of the waves.
        REQUIRE(second.director.save(saved));
        Stage third(designer.keys());
        REQUIRE(third.director.restore(saved) == Restored::done);
        Released in_all = before;
        play_and_count(third, 1000, in_all);

        REQUIRE(third.director.finished());
        REQUIRE(third.director.wave_number() <= designer.waves.size());
        for (const DraftWave& wave : designer.waves) {
            for (const DraftSpawner& spawner : wave.spawners) {
                for (const auto& [prefab, count] : spawner.picks) {
                    INFO("spawner " << spawner.id << ", " << prefab);
                    const std::uint64_t were_out = before[spawner.id][prefab];
                    if (over.contains(spawner.id) || open.contains(spawner.id))
                        REQUIRE(in_all[spawner.id][prefab] ==
                                (open.contains(spawner.id) ? std::max(count, were_out) : were_out));
                }
            }
        }
    }
}

} // namespace spawnwell::test
