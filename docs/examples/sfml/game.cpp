// A small game on a PoolManager: aim with the mouse, and hold its button to shoot the rocks before they arrive.
// F5 saves the game in memory and F9 loads it, even after the chapter has been edited and reloaded with F2.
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

// A rock, or the flash that one leaves.
struct Rock : spawnwell::Poolable {
    bool is_flash = false;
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
    explicit Game(const spawnwell::Chapter& chapter) : director_(chapter, rocks_) {
        Rock flash;
        flash.is_flash = true;
        flashes_ = rocks_.create_pool("Flash", flash, {.size = 8});
    }

    void reload(const spawnwell::Chapter& chapter) {
        if (director_.reload(chapter) && director_.finished())
            director_.restart();
    }

    void save() {
        saved_ = {.score = score_};
        director_.save_with_chapter(saved_.snapshot);
        rocks_.for_each([&](auto handle, const Rock& rock) { saved_.rocks.emplace_back(handle, rock); });
    }

    void load() {
        if (director_.restore(saved_.snapshot) != spawnwell::Restored::done)
            return;
        for (const auto& [handle, rock] : saved_.rocks)
            rocks_[handle] = rock;
        bullets_.clear();
        score_ = saved_.score;
    }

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
            is_lost = is_lost || (!rock.is_flash && length(rock.position - turret) < rock.radius + 14);
        });
        if (is_lost) {
            director_.restart();
            director_.push_all_popped();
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
        rocks_.for_each([&](const Rock& rock) {
            disc(rock.position, rock.radius, rock.is_flash ? sf::Color(255, 230, 120, 140) : sf::Color(201, 154, 107));
        });
        for (const Bullet& bullet : bullets_)
            disc(bullet.position, 3, sf::Color::White);
    }

    [[nodiscard]] std::string title() const {
        std::string title =
            "Spawnwell | wave " + std::to_string(director_.wave_number()) + " | score " + std::to_string(score_);
        for (const spawnwell::TurnInfo& turn : director_.running_turns()) {
            title += " | " + std::string(turn.name) + ": " + spawnwell::JsonData(turn.data)["hint"].text("hold on") +
                     " | " + std::to_string(director_.monsters_left()) + " left";
            if (turn.time_left)
                title +=
                    " | " + std::to_string(std::chrono::ceil<std::chrono::seconds>(*turn.time_left).count()) + " s";
        }
        return title;
    }

private:
    struct SavedGame {
        int score = 0;
        std::vector<std::byte> snapshot = {};
        std::vector<std::pair<spawnwell::Handle<Rock>, Rock>> rocks = {};
    };

    void flash_at(const Rock& rock) {
        const auto flash = rocks_.pop(flashes_);
        rocks_[flash].position = rock.position;
        rocks_[flash].radius = rock.radius * 1.6F;
        director_.push_after(flash, std::chrono::milliseconds(250));
    }

    bool hits(const Bullet& bullet) {
        bool has_hit = false;
        rocks_.for_each([&](spawnwell::Handle<Rock> handle, Rock& rock) {
            if (!has_hit && length(rock.position - bullet.position) < rock.radius + 3 &&
                director_.report_death(handle, {rock.position.x, rock.position.y})) {
                has_hit = true;
                flash_at(rock);
            }
        });
        score_ += has_hit ? 1 : 0;
        return has_hit;
    }

    spawnwell::PoolManager<Rock> rocks_;
    spawnwell::Director<Rock> director_;
    spawnwell::DensePool<Bullet> bullets_{spawnwell::PoolOptions::fixed(100)};
    spawnwell::PrefabId flashes_;
    SavedGame saved_;
    float reload_ = 0;
    int score_ = 0;
};

using Key = sf::Keyboard::Key;

// The next key that was pressed. Closing the window counts as Escape.
std::optional<Key> next_key(sf::Window& window) {
#if SFML_VERSION_MAJOR >= 3
    while (const std::optional event = window.pollEvent()) {
        if (const auto* key = event->getIf<sf::Event::KeyPressed>())
            return key->code;
        if (event->is<sf::Event::Closed>())
            return Key::Escape;
    }
#else
    for (sf::Event event{}; window.pollEvent(event);) {
        if (event.type == sf::Event::KeyPressed)
            return event.key.code;
        if (event.type == sf::Event::Closed)
            return Key::Escape;
    }
#endif
    return {};
}

spawnwell::LoadResult load_and_report(const char* path) {
    auto chapter = spawnwell::load_chapter(path);
    for (const auto& diagnostic : chapter.diagnostics)
        std::cerr << to_string(diagnostic);
    return chapter;
}

} // namespace

int main(int argc, char** argv) {
    const char* path = argc > 1 ? argv[1] : "docs/examples/sfml/chapter.json";
    auto chapter = load_and_report(path);
    if (!chapter)
        return 1;

    Game game(*chapter);
#if SFML_VERSION_MAJOR >= 3
    sf::RenderWindow window(sf::VideoMode({800, 600}), "Spawnwell");
#else
    sf::RenderWindow window(sf::VideoMode(800, 600), "Spawnwell");
#endif
    window.setFramerateLimit(60);
    for (sf::Clock clock;;) {
        const std::optional<Key> key = next_key(window);
        if (key == Key::Escape)
            return 0;
        if (key == Key::F2 && (chapter = load_and_report(path)))
            game.reload(*chapter);
        if (key == Key::F5)
            game.save();
        if (key == Key::F9)
            game.load();
        const sf::Vector2f aim = window.mapPixelToCoords(sf::Mouse::getPosition(window));
        game.update(std::min(clock.restart().asSeconds(), 0.04F), aim,
                    sf::Mouse::isButtonPressed(sf::Mouse::Button::Left));
        game.draw(window);
        window.display();
        window.setTitle(game.title());
    }
}
