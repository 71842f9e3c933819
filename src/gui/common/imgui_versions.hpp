#pragma once

#include "gui/common/fonts.hpp"
#include "gui/common/window_event.hpp"

#include <SFML/Graphics/Texture.hpp>
#include <imgui.h>

#include <map>
#include <string_view>

// The calls that differ between Dear ImGui 1.86 and 1.92. All other code keeps to what they share.

namespace spawnwell::gui::imgui {

inline constexpr float font_size = 15;
inline constexpr float small_font_size = 13;

#if IMGUI_VERSION_NUM >= 19100
inline constexpr ImGuiSelectableFlags keeps_popup_open = ImGuiSelectableFlags_NoAutoClosePopups;
#else
inline constexpr ImGuiSelectableFlags keeps_popup_open = ImGuiSelectableFlags_DontClosePopups;
#endif

// Connects a new context to SFML's keys and clipboard.
void connect_input();

void set_key(KeyCode key, bool is_down);
void set_modifiers(Modifiers held);
void set_pointer(Vec2 pixel);
void set_button(MouseButton button, bool is_down);
void turn_wheel(Vec2 by);

[[nodiscard]] bool is_down(KeyCode key);
[[nodiscard]] bool is_pressed(KeyCode key, bool repeats = false);

// Until ImGui::PopFont.
void push_small_font();
void push_fixed_width_font();

// For all text that is drawn. Before 1.92, a letter is there only from the frame after it was first wanted.
void want_letters(std::string_view utf8);

// On one line. Text that would pass `far_corner` ends with an ellipsis.
void write_clipped(ImVec2 corner, ImVec2 far_corner, std::string_view text);

// The fonts of the present context, and the textures that their letters are drawn from.
class FontTextures {
public:
    // Call it before each frame, with the pixels to a unit of the layout.
    void prepare(float scale);
    // Call it before drawing a frame. Only this needs a window.
    void update();
    [[nodiscard]] const sf::Texture& of(const ImDrawCmd& command) const;

private:
    void upload(int id, int width, int height, const unsigned char* pixels);

    FontFiles files_;
    std::map<int, sf::Texture> textures_;
    // What the fonts were made for.
    float scale_ = 0;
    [[maybe_unused]] std::size_t letters_ = 0;
    [[maybe_unused]] bool needs_upload_ = false;
};

// For the box of several lines that was made last.
[[nodiscard]] float scroll_of_last_box();
void scroll_last_box(float y);

// Gives the keyboard to the next item, wherever it is now.
void focus_next_item();

} // namespace spawnwell::gui::imgui
