// A small game on a PoolManager: aim with the mouse, and hold its button to shoot the rocks before they arrive.
// usage: example_sfml_game docs/examples/sfml/chapter.json

#include <spawnwell/spawnwell.hpp>

#include <SFML/Graphics.hpp>

#include <cmath>
#include <iostream>

namespace {

const sf::Vector2f turret(400, 300);

float length(sf::Vector2f way) {
    return std::hypot(way.x, way.y);
}

sf::Vector2f toward(sf::Vector2f from, sf::Vector2f to) {
    return (to - from) / std::max(length(to - from), 1.F);
}

struct Rock : spawnwell::Poolable {
    sf::Vector2f position;
    float radius = 0;
    float speed = 0;
};

struct Bullet {
    sf::Vector2f position;
    sf::Vector2f velocity;
};

class Game {
public:
    explicit Game(const spawnwell::Chapter& chapter) : director_(chapter, rocks_) {}

    void update(float seconds, sf::Vector2f aim, bool fires) {
        for (const auto& event : director_.advance(std::chrono::duration<float>(seconds))) {
            if (const auto* spawn = event.spawn()) {
                Rock& rock = rocks_[spawn->monster];
                rock.position = sf::Vector2f(sf::Vector2(spawn->position.x, spawn->position.y));
                rock.radius = static_cast<float>(spawn->stats["radius"]);
                rock.speed = static_cast<float>(spawn->stats["speed"]);
            }
        }
        if ((reload_ -= seconds) <= 0 && fires) {
            bullets_.emplace(turret, toward(turret, aim) * 500.F);
            reload_ = 0.12F;
        }
        bullets_.update([&](Bullet& bullet) {
            bullet.position += bullet.velocity * seconds;
            return length(bullet.position - turret) < 500 && !hits(bullet);
        });
        bool is_lost = false;
        rocks_.for_each([&](Rock& rock) {
            rock.position += toward(rock.position, turret) * (rock.speed * seconds);
            is_lost = is_lost || length(rock.position - turret) < rock.radius + 14;
        });
        if (is_lost) {
            director_.restart();
            bullets_.clear();
            score_ = 0;
        }
    }

    void draw(sf::RenderTarget& target) const {
        const auto disc = [&](sf::Vector2f at, float radius, sf::Color colour) {
            sf::CircleShape shape(radius);
            shape.setPosition(at - sf::Vector2f(radius, radius));
            shape.setFillColor(colour);
            target.draw(shape);
        };
        target.clear({13, 17, 23});
        disc(turret, 14, {74, 163, 255});
        rocks_.for_each([&](const Rock& rock) { disc(rock.position, rock.radius, {201, 154, 107}); });
        for (const Bullet& bullet : bullets_)
            disc(bullet.position, 3, sf::Color::White);
    }

    [[nodiscard]] std::string title() const {
        return "Spawnwell | wave " + std::to_string(director_.wave_number()) + " | score " + std::to_string(score_);
    }

private:
    bool hits(const Bullet& bullet) {
        bool has_hit = false;
        rocks_.for_each([&](spawnwell::Handle<Rock> handle, Rock& rock) {
            if (!has_hit && length(rock.position - bullet.position) < rock.radius + 3)
                has_hit = director_.report_death(handle, {rock.position.x, rock.position.y});
        });
        score_ += has_hit ? 1 : 0;
        return has_hit;
    }

    spawnwell::PoolManager<Rock> rocks_;
    spawnwell::Director<Rock> director_;
    spawnwell::DensePool<Bullet> bullets_{spawnwell::PoolOptions::fixed(100)};
    float reload_ = 0;
    int score_ = 0;
};

bool wants_to_quit(sf::Window& window) {
#if SFML_VERSION_MAJOR >= 3
    while (const std::optional event = window.pollEvent()) {
        const auto* key = event->getIf<sf::Event::KeyPressed>();
        if (event->is<sf::Event::Closed>() || (key != nullptr && key->code == sf::Keyboard::Key::Escape))
            return true;
    }
#else
    for (sf::Event event{}; window.pollEvent(event);) {
        if (event.type == sf::Event::Closed ||
            (event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::Escape))
            return true;
    }
#endif
    return false;
}

} // namespace

int main(int argc, char** argv) {
    const auto chapter = spawnwell::load_chapter(argc > 1 ? argv[1] : "docs/examples/sfml/chapter.json");
    for (const auto& diagnostic : chapter.diagnostics)
        std::cerr << to_string(diagnostic);
    if (!chapter)
        return 1;

    Game game(*chapter);
#if SFML_VERSION_MAJOR >= 3
    sf::RenderWindow window(sf::VideoMode({800, 600}), "Spawnwell");
#else
    sf::RenderWindow window(sf::VideoMode(800, 600), "Spawnwell");
#endif
    window.setFramerateLimit(60);
    for (sf::Clock clock; !wants_to_quit(window);) {
        const sf::Vector2f aim = window.mapPixelToCoords(sf::Mouse::getPosition(window));
        game.update(std::min(clock.restart().asSeconds(), 0.04F), aim,
                    sf::Mouse::isButtonPressed(sf::Mouse::Button::Left));
        game.draw(window);
        window.display();
        window.setTitle(game.title());
    }
}
