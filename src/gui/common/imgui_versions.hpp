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

// Until ImGui::PopFont. Before 1.92 it has only western letters.
void push_small_font();

// On one line. Text that would pass `far_corner` ends with an ellipsis.
void write_clipped(ImVec2 corner, ImVec2 far_corner, std::string_view text);

// The fonts of the present context, and the textures that their letters are drawn from.
class FontTextures {
public:
    void load(const FontFiles& files);
    // Call it before drawing a frame: from 1.92 on, a letter is put into a texture when it is first used.
    void update();
    [[nodiscard]] const sf::Texture& of(const ImDrawCmd& command) const;

private:
    void upload(int id, int width, int height, const unsigned char* pixels);

    std::map<int, sf::Texture> textures_;
};

// Gives the keyboard to the next item, wherever it is now.
void focus_next_item();

} // namespace spawnwell::gui::imgui
