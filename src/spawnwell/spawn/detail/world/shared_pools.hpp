#pragma once

#include "spawnwell/pool/slot_table.hpp"
#include "spawnwell/spawn/detail/plan/prefab_map.hpp"
#include "spawnwell/spawn/detail/run/clock.hpp"

#include <map>
#include <set>

namespace spawnwell::detail {

// What one scheduler's chapter does with a prefab that it has.
struct PoolUse {
    // Whether it spawns or pools the prefab. If not, it only defines it.
    bool is_used = false;
    bool has_pool = false;
    // Empty if the scheduler leaves the pool's size to others.
    std::optional<PoolOptions> options = {};

    bool operator==(const PoolUse&) const = default;
};

// A scheduler, as the pools see it.
struct PoolUser {
    explicit PoolUser(Clock& own_clock) : clock(own_clock) {}

    Clock& clock;
    // Its place in the order in which the table's schedulers were made.
    std::uint32_t serial = 0;
    bool is_camp = false;
    // If not, a change of room need not wake it: it reads the room before its next spawn.
    bool waits_for_room = false;
    // Its prefabs whose room or options have changed since it last called `SharedPools::watch`.
    std::vector<PrefabId> changed;
    // Each pool's peak in its chapter, up to when another chapter last started.
    PrefabMap<std::size_t> earlier_peaks;
    // Asks it for a prefab's original, after whoever gave the last one has gone. It is empty if it has none to give.
    std::function<void(PrefabId)> give_original;
};

// Works out each pool's size, rule and original from the game and the schedulers that live, and tells those schedulers
// when a pool's room changes.
class SharedPools {
public:
    explicit SharedPools(SlotTable& table) : table_(table) {}

    // Replaces what a scheduler does with a prefab. It runs none of the game's code; `size_pool` must follow.
    // `defines` is false for a MonsterSpawn that takes the prefab's stats from others.
    void set_use(PrefabId prefab, PoolUser& user, const std::optional<PoolUse>& before,
                 const std::optional<PoolUse>& now, bool defines);
    // Replaces a director's `poolSize`. The largest sizes the pools that nobody gives a size.
    void set_default_size(std::optional<std::size_t> before, std::optional<std::size_t> now);
    void size_unsized_pools();
    // A chapter has asked for the pool anew, so a size that the game gave it earlier no longer wins.
    void override_game(PrefabId prefab) { table_.settings_[prefab.index()].rule_is_newest = false; }
    // With `afresh`, a pool that nobody else uses also loses what it has grown by.
    void size_pool(PrefabId prefab, bool afresh = false);

    // Runs `give`, which may set the prefab's original, and notes that as this scheduler's. With a null `user` it is a
    // default, which is anyone's. `content` is a hash of what it is made from. Gives the hash of another scheduler's
    // original that it has replaced, or 0.
    std::uint64_t give_original(PrefabId prefab, const PoolUser* user, std::uint64_t content,
                                const std::function<void()>& give);
    // After the scheduler has stopped using the prefab: the original before its own comes back.
    void withdraw(PrefabId prefab, const PoolUser& user);
    // Destroys the originals that nobody has any more, and that have no object in use.
    void drop_retired();

    [[nodiscard]] bool can_make(PrefabId prefab) const { return table_.can_make(prefab); }
    [[nodiscard]] bool has_original(PrefabId prefab) const {
        return prefab && can_make(prefab) && !table_.settings_[prefab.index()].is_retired;
    }
    // Whether the game or a scheduler that lives has given the original.
    [[nodiscard]] bool is_given(PrefabId prefab) const {
        return !of(prefab).originals.empty() || has_games_original(prefab);
    }
    [[nodiscard]] bool has_games_original(PrefabId prefab) const;
    // Whether the game itself has registered the prefab or made its pool.
    [[nodiscard]] bool is_games(PrefabId prefab) const {
        return has_games_original(prefab) || table_.settings_[prefab.index()].has_rule;
    }
    [[nodiscard]] bool is_sized_by_game(PrefabId prefab) const;
    // If false, its first use makes the pool.
    [[nodiscard]] bool is_made_ahead(PrefabId prefab) const { return rule_for(prefab).is_open; }
    // How many schedulers spawn or pool it.
    [[nodiscard]] std::size_t user_count(PrefabId prefab) const { return of(prefab).users; }
    // The newest scheduler whose chapter defines it, or null.
    [[nodiscard]] const PoolUser* definer(PrefabId prefab) const;
    // Calls `visit(use)` once for each different use that sets the pool's options.
    template <class Visit>
    void for_each_ask(PrefabId prefab, Visit visit) const {
        for (const auto& ask : of(prefab).asks)
            visit(ask.first);
    }

    // The scheduler has read the pool's room, and hears of its next change only. So a pop costs no more when many wait.
    void watch(PrefabId prefab, PoolUser& user) { prefabs_[prefab.index()].watchers.push_back(&user); }
    void room_changed(PrefabId prefab) {
        for (std::vector<PoolUser*>& watchers = prefabs_[prefab.index()].watchers; !watchers.empty();
             watchers.pop_back()) {
            watchers.back()->changed.push_back(prefab);
            if (watchers.back()->waits_for_room)
                watchers.back()->clock.unsettled = true;
        }
    }

    // As `SlotTable::acquire`, but it never recycles: a scheduler does that by the chapter's rules.
    SlotHandle acquire(PrefabId prefab) {
        return table_.acquire_plain(
            prefab, [this](SlotContent content) { table_.keeper_->activate(content); },
            [&] { return table_.acquire_with_care(prefab); });
    }
    // Keeps free objects from other pops, or with a negative count gives them back.
    void promise(PrefabId prefab, std::int64_t count);

    // The director's chapter starts, and so do its peaks. With `resets_counts`, so do the counts of the pools that it
    // alone uses.
    void start_peaks(PoolUser& user, bool resets_counts);
    [[nodiscard]] std::size_t peak(PrefabId prefab, const PoolUser& user) const {
        return std::max(table_.book(prefab).peak, user.earlier_peaks[prefab]);
    }

private:
    struct Original {
        enum class From : std::uint8_t { game, scheduler, anyone };

        From from = From::game;
        const PoolUser* user = nullptr;
        std::uint64_t content = 0;
        // Makes it the original again. It is set when a later one replaces it.
        std::function<void()> reinstate = {};
    };

    struct Shared {
        // By serial.
        std::map<std::uint32_t, PoolUser*> definers;
        // Each with how many schedulers have it.
        std::vector<std::pair<PoolUse, std::size_t>> asks;
        // The schedulers that have the prefab, those that spawn or pool it, and the MonsterSpawns among those.
        std::size_t holders = 0;
        std::size_t users = 0;
        std::size_t camps = 0;
        std::vector<PoolUser*> watchers;
        // The last is the one in use.
        std::vector<Original> originals;
        // Whether a chapter that spawns or pools it sized it last.
        bool was_asked_for = false;
    };

    [[nodiscard]] const Shared& of(PrefabId prefab) const;
    Shared& add(PrefabId prefab);
    [[nodiscard]] bool is_asked_for(PrefabId prefab) const;
    [[nodiscard]] SlotTable::Rule rule_for(PrefabId prefab) const;
    void note_games_original(PrefabId prefab);
    void find_original(PrefabId prefab);

    SlotTable& table_;
    // By prefab, as far as it goes.
    std::vector<Shared> prefabs_;
    std::multiset<std::size_t> default_sizes_;
    // The largest of those. It stays when the last director goes.
    std::size_t default_size_ = PoolOptions{}.size;
    std::vector<PrefabId> retired_;
};

} // namespace spawnwell::detail
