// 100 bullets. Two are fired, and return to the pool when they leave the screen.

#include <spawnwell/pool.hpp>

#include <iostream>

int main() {
    struct Bullet {
        float x, y, vy;
    };
    spawnwell::DensePool<Bullet> bullets(spawnwell::PoolOptions::fixed(100));
    bullets.emplace(100.F, 400.F, -8.F);
    bullets.emplace(200.F, 400.F, -8.F);
    std::cout << "active: " << bullets.active_count();

    for (int frame = 0; frame < 60; ++frame) {
        bullets.update([](Bullet& bullet) {
            bullet.y += bullet.vy;
            return bullet.y >= 0; // false releases it
        });
    }
    std::cout << ", then " << bullets.active_count() << "\n";
}

// Prints: active: 2, then 0
