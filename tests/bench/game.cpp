// A whole game, on Spawnwell and by hand. Five kinds of monster are kept alive. Each moves and weakens every frame,
// dies after 1 to 120 frames, and is replaced 0 to 0.2 s later.

#include "bench/mixed.hpp"
#include "spawnwell/detail/text.hpp"
#include "spawnwell/spawnwell.hpp"

#include <queue>

#ifdef HAS_ENTT
#include <entt/entity/registry.hpp>
#endif

namespace spawnwell::bench {

namespace {

constexpr std::uint32_t kinds = 5;
constexpr Time frame_time{16'667};
constexpr std::uint64_t longest_delay = 200'000;

struct State {
    float x = 0, y = 0, vx = 1, vy = 2;
    float hp = 0;
    std::uint32_t kind = 0;
    std::array<float, 6> other{};

    bool lives_on() {
        x += vx * 0.016F;
        y += vy * 0.016F;
        return (hp -= 1) > 0;
    }
};

// With `Virtual`, each kind is a type of its own with its own update.
template <class Root, bool Virtual>
struct Monster : Root, State {
    bool update() { return lives_on(); }
};

template <class Root>
struct Monster<Root, true> : Root, State {
    virtual bool update() = 0;
};

template <class Base, std::uint32_t Kind>
struct OfKind final : Base {
    bool update() override {
        this->other[Kind] += 1;
        return this->lives_on();
    }
};

// Calls `make(object)` with a new monster of that kind.
template <class Base, std::uint32_t Kind = 0, class Make>
void with_new(std::uint32_t kind, Make make) {
    if constexpr (!std::is_abstract_v<Base>)
        make(std::type_identity<Base>{});
    else if (kind == Kind)
        make(std::type_identity<OfKind<Base, Kind>>{});
    else if constexpr (Kind + 1 < kinds)
        with_new<Base, Kind + 1>(kind, make);
}

std::size_t keep_of(std::size_t slots) {
    return slots / kinds * 9 / 10;
}

template <bool Virtual>
class OnSpawnwell {
public:
    explicit OnSpawnwell(std::size_t slots) : director_(*parse_chapter(chapter(slots)), pools_, original) {}

    void spawn() {
        spawn([](SlotHandle /*monster*/) {});
    }

    template <class Note>
    void spawn(Note note) {
        for (const Event& event : director_.advance(frame_time)) {
            if (const Spawn* spawn = event.spawn()) {
                pools_[spawn->monster].hp = static_cast<float>(spawn->stats[hp_]);
                note(spawn->monster);
            }
        }
    }

    void kill(SlotHandle monster) { director_.report_death(monster); }

    template <class Step>
    void update(Step step) {
        pools_.for_each([&](Handle<Base> handle, Base& monster) {
            if (!step(monster)) [[unlikely]]
                director_.report_death(handle);
        });
    }

private:
    using Base = Monster<Poolable, Virtual>;

    static std::string chapter(std::size_t slots) {
        std::string prefabs;
        std::string spawners;
        for (std::uint32_t kind = 0; kind < kinds; ++kind) {
            const char* comma = kind > 0 ? "," : "";
            prefabs += detail::join(comma, "\"M", kind, R"(": {"stats": {"hp": [0, 120]}})");
            spawners += detail::join(comma, R"({"prefab": "M)", kind, R"(", "respawn": [0, 0.2], "keep": )",
                                     keep_of(slots), "}");
        }
        return detail::join(R"({"prefabs": {)", prefabs, R"(}, "poolSize": )", slots / kinds, R"(, "spawners": [)",
                            spawners, "]}");
    }

    static auto original(const PrefabInfo& prefab) {
        if constexpr (Virtual) {
            std::variant<OfKind<Base, 0>, OfKind<Base, 1>, OfKind<Base, 2>, OfKind<Base, 3>, OfKind<Base, 4>> made;
            with_new<Base>(prefab.id.index(), [&](auto type) { made = typename decltype(type)::type{}; });
            return made;
        } else {
            return Base{};
        }
    }

    PoolManager<Base> pools_;
    Director<Base> director_;
    StatId hp_ = director_.stat("hp");
};

// The least that a hand-made spawner does: a queue of the times at which the dead return.
class Respawns {
public:
    explicit Respawns(std::size_t slots) {
        for (std::size_t i = 0; i < keep_of(slots) * kinds; ++i)
            add(static_cast<std::uint32_t>(i % kinds));
    }

    void add(std::uint32_t kind) { queue_.push({now_ + ((random_.next() >> 32U) * longest_delay >> 32U), kind}); }

    // Calls `spawn(kind, hp)` for each that is due in this frame.
    template <class Spawn>
    void advance(Spawn spawn) {
        now_ += static_cast<std::uint64_t>(frame_time.count());
        for (; !queue_.empty() && queue_.top().time < now_; queue_.pop())
            spawn(queue_.top().kind, static_cast<float>(random_.unit() * 120));
    }

private:
    struct Entry {
        std::uint64_t time;
        std::uint32_t kind;
        bool operator<(const Entry& other) const { return time > other.time; }
    };

    std::priority_queue<Entry> queue_;
    Random random_{1};
    std::uint64_t now_ = 0;
};

template <bool Virtual>
class OnHeap {
public:
    explicit OnHeap(std::size_t slots) : respawns_(slots) { living_.reserve(slots); }

    void kill(std::size_t place) {
        respawns_.add(living_[place]->kind);
        living_[place] = std::move(living_.back());
        living_.pop_back();
    }
    [[nodiscard]] std::size_t alive() const { return living_.size(); }

    void spawn() {
        respawns_.advance([this](std::uint32_t kind, float hp) {
            with_new<Base>(kind, [this](auto type) { living_.emplace_back(new typename decltype(type)::type); });
            living_.back()->kind = kind;
            living_.back()->hp = hp;
        });
    }

    template <class Step>
    void update(Step step) {
        for (auto place = living_.end(); place != living_.begin();) {
            if (step(**--place)) [[likely]]
                continue;
            respawns_.add((*place)->kind);
            *place = std::move(living_.back());
            living_.pop_back();
        }
    }

private:
    using Base = Monster<HeapObject, Virtual>;

    Respawns respawns_;
    std::vector<std::unique_ptr<Base>> living_;
};

#ifdef HAS_ENTT
// One component, which stays where it is, as a pool's objects do.
class OnRegistry {
public:
    explicit OnRegistry(std::size_t slots) : respawns_(slots) {
        registry_.storage<entt::entity>().reserve(slots);
        registry_.storage<Component>().reserve(slots);
    }

    void spawn() {
        respawns_.advance([this](std::uint32_t kind, float hp) {
            Component& monster = registry_.emplace<Component>(registry_.create());
            monster.kind = kind;
            monster.hp = hp;
        });
    }

    template <class Step>
    void update(Step step) {
        registry_.view<Component>().each([&](entt::entity entity, Component& monster) {
            if (step(monster)) [[likely]]
                return;
            respawns_.add(monster.kind);
            registry_.destroy(entity);
        });
    }

private:
    struct Component : State {
        static constexpr bool in_place_delete = true;
        bool update() { return lives_on(); }
    };

    Respawns respawns_;
    entt::registry registry_;
};
#endif

// An item is one monster in one frame.
template <class Game>
class Frames {
public:
    explicit Frames(std::size_t slots) : game_(slots) {
        // Until the first monsters have all been replaced.
        for (int frame = 0; frame < 150; ++frame)
            run();
    }

    std::size_t run() {
        std::size_t updated = 0;
        game_.spawn();
        game_.update([&updated](auto& monster) {
            ++updated;
            return monster.update();
        });
        return updated;
    }

private:
    Game game_;
};

// With a list of the living, to choose victims from.
class ListedOnSpawnwell {
public:
    explicit ListedOnSpawnwell(std::size_t slots) : game_(slots) { living_.reserve(slots); }

    void spawn() {
        game_.spawn([this](SlotHandle monster) { living_.push_back(monster); });
    }
    void kill(std::size_t place) {
        game_.kill(std::exchange(living_[place], living_.back()));
        living_.pop_back();
    }
    [[nodiscard]] std::size_t alive() const { return living_.size(); }

private:
    OnSpawnwell<false> game_;
    std::vector<SlotHandle> living_;
};

// The same game with no updates: one in sixty dies at random. An item is a death and the spawn that it brings.
template <class Game>
class Deaths {
public:
    explicit Deaths(std::size_t slots) : game_(slots) {
        for (int frame = 0; frame < 150; ++frame)
            run();
    }

    std::size_t run() {
        game_.spawn();
        const std::size_t deaths = game_.alive() / 60;
        for (std::size_t i = 0; i < deaths; ++i)
            game_.kill((random_.next() >> 32U) * game_.alive() >> 32U);
        return deaths;
    }

private:
    Game game_;
    Random random_{2};
};

const bool registered = [] {
    for (const std::size_t size : {1'000U, 100'000U}) {
        const std::int64_t runs = runs_for(5'000'000, size);
        measure<Frames<OnSpawnwell<false>>>("game", size, "Spawnwell", runs);
        measure<Frames<OnHeap<false>>>("game", size, "new and delete", runs);
        measure<Frames<OnSpawnwell<true>>>("virtual game", size, "Spawnwell", runs);
        measure<Frames<OnHeap<true>>>("virtual game", size, "new and delete", runs);
        measure<Deaths<ListedOnSpawnwell>>("respawn", size, "Spawnwell", runs);
        measure<Deaths<OnHeap<false>>>("respawn", size, "new and delete", runs);
#ifdef HAS_ENTT
        measure<Frames<OnRegistry>>("game", size, "entt::registry", runs);
#endif
    }
    return true;
}();

} // namespace

} // namespace spawnwell::bench
