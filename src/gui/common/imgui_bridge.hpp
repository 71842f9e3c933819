#pragma once

#include "gui/common/imgui_versions.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <deque>
#include <set>
#include <vector>

namespace spawnwell::gui {

// Dear ImGui on SFML: its context, fonts, input and drawing.
class ImGuiBridge {
public:
    ImGuiBridge();
    ImGuiBridge(const ImGuiBridge&) = delete;
    ImGuiBridge& operator=(const ImGuiBridge&) = delete;
    ~ImGuiBridge();

    void take(const WindowEvent& event) { events_.push_back(event); }
    // Whether input waits for a frame, or a key is held and so may repeat.
    [[nodiscard]] bool has_input() const { return !events_.empty() || !held_.empty(); }
    // ImGui's unit is `scale` pixels.
    void begin_frame(sf::Vector2u pixels, float scale, float seconds);
    void end_frame(sf::RenderTarget& target);

private:
    void feed_input();
    // True if the event changes a key or a button.
    bool feed(const WindowEvent& event);
    void draw(const ImDrawList& list, const ImDrawCmd& command, sf::RenderTarget& target);

    std::deque<WindowEvent> events_;
    std::set<KeyCode> held_;
    imgui::FontTextures fonts_;
    std::vector<sf::Vertex> vertices_;
    float scale_ = 1;
};

} // namespace spawnwell::gui
