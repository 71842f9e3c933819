#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>

#include <deque>

namespace spawnwell::gui {

// Dear ImGui on SFML: its context, fonts, input and drawing.
class Bridge {
public:
    Bridge();
    Bridge(const Bridge&) = delete;
    Bridge& operator=(const Bridge&) = delete;
    ~Bridge();

    void take(const sf::Event& event) { events_.push_back(event); }
    void begin_frame(sf::Vector2u size, float seconds);
    void end_frame(sf::RenderTarget& target);

private:
    void load_fonts();
    void feed_input();

    std::deque<sf::Event> events_;
    std::string clipboard_;
    sf::Texture atlas_;
    std::vector<sf::Vertex> vertices_;
};

} // namespace spawnwell::gui
