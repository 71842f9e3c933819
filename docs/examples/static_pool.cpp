// 128 enemies of five kinds in one global, with no heap, updated through their base class.

#include <spawnwell/pool.hpp>

#include <iostream>

namespace {

struct Player {
    int hp = 1000;
    int paralysed = 0;
    int breath = 100;
};

struct Enemy {
    virtual ~Enemy() = default;
    // False when it is done.
    virtual bool update(Player& player) = 0;
};

struct Plain : Enemy {
    bool update(Player& player) override { return --player.hp > 0; }
};

struct Blast : Enemy {
    explicit Blast(int frames) : fuse(frames) {}
    bool update(Player& player) override {
        player.hp -= --fuse == 0 ? 10 : 0;
        return fuse > 0;
    }
    int fuse;
};

struct Rolling : Enemy {
    bool update(Player& /*player*/) override { return (x += speed *= 1.1) < 100; }
    double x = 0;
    double speed = 1;
};

struct Paralyse : Enemy {
    bool update(Player& player) override { return ++player.paralysed < 1000; }
};

struct Drown : Enemy {
    bool update(Player& player) override { return --player.breath > 0; }
};

constinit spawnwell::StaticPool<Enemy, 128, Plain, Blast, Rolling, Paralyse, Drown> enemies;

} // namespace

int main() {
    while (enemies.pop<Plain>() && enemies.pop<Blast>(2) && enemies.pop<Rolling>() && enemies.pop<Paralyse>() &&
           enemies.pop<Drown>()) {
    }
    std::cout << enemies.counts().active << " enemies";

    Player player;
    for (int frame = 0; frame < 3; ++frame) {
        enemies.for_each([&](spawnwell::Handle<Enemy> handle, Enemy& enemy) {
            if (!enemy.update(player))
                enemies.push(handle);
        });
    }
    std::cout << ", then " << enemies.counts().active << "; the player has " << player.hp << " hp\n";
}

// Prints: 128 enemies, then 102; the player has 662 hp
