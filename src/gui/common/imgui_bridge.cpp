#include "gui/common/imgui_bridge.hpp"

#include "gui/common/canvas.hpp"

#include <SFML/OpenGL.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace spawnwell::gui {

namespace {

// An event tells the modifiers as they were before it.
Modifiers modifiers_after(const WindowEvent& event) {
    const auto is_held = [&](bool before, KeyCode left, KeyCode right) {
        return event.key == left || event.key == right ? event.is_down : before;
    };
    return {is_held(event.modifiers.control, KeyCode::LControl, KeyCode::RControl),
            is_held(event.modifiers.shift, KeyCode::LShift, KeyCode::RShift),
            is_held(event.modifiers.alt, KeyCode::LAlt, KeyCode::RAlt),
            is_held(event.modifiers.system, KeyCode::LSystem, KeyCode::RSystem)};
}

// Whether a key does nothing in a box but what its letter does, which comes as an event of its own.
bool only_types(const WindowEvent& event) {
    constexpr std::array editing{KeyCode::Enter,  KeyCode::Escape, KeyCode::Tab,    KeyCode::Backspace, KeyCode::Delete,
                                 KeyCode::Insert, KeyCode::Left,   KeyCode::Right,  KeyCode::Up,        KeyCode::Down,
                                 KeyCode::Home,   KeyCode::End,    KeyCode::PageUp, KeyCode::PageDown};
    const auto commands = [](Modifiers held) { return held.control || held.alt || held.system; };
    return event.kind == WindowEvent::Kind::key && !commands(event.modifiers) && !commands(modifiers_after(event)) &&
           std::find(editing.begin(), editing.end(), event.key) == editing.end();
}

} // namespace

ImGuiBridge::ImGuiBridge() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    imgui::connect_input();
}

ImGuiBridge::~ImGuiBridge() {
    ImGui::DestroyContext();
}

bool ImGuiBridge::feed(const WindowEvent& event) {
    switch (event.kind) {
    case WindowEvent::Kind::pointer:
        imgui::set_pointer(event.pixel * (1 / scale_));
        break;
    case WindowEvent::Kind::wheel:
        imgui::turn_wheel(event.wheel);
        break;
    case WindowEvent::Kind::text:
        if (event.letter >= ' ' && event.letter != 127)
            ImGui::GetIO().AddInputCharacter(event.letter);
        break;
    case WindowEvent::Kind::button:
        imgui::set_pointer(event.pixel * (1 / scale_));
        imgui::set_button(event.button, event.is_down);
        return true;
    case WindowEvent::Kind::key:
        imgui::set_modifiers(modifiers_after(event));
        imgui::set_key(event.key, event.is_down);
        return event.key != KeyCode::Unknown &&
               (event.is_down ? held_.insert(event.key).second : held_.erase(event.key) > 0);
    case WindowEvent::Kind::focus_lost:
        for (const KeyCode key : std::exchange(held_, {}))
            imgui::set_key(key, false);
        imgui::set_modifiers({});
        return true;
    case WindowEvent::Kind::closed:
    case WindowEvent::Kind::other:
        break;
    }
    return false;
}

// ImGui samples its input once a frame, so a frame gets one change: else a quick click would vanish.
// Letters for a box all go in at once, so that typing never queues behind slow frames.
void ImGuiBridge::feed_input() {
    for (bool is_fresh = true; !events_.empty(); is_fresh = false) {
        const WindowEvent event = events_.front();
        const bool acts =
            event.kind == WindowEvent::Kind::button || (event.kind == WindowEvent::Kind::key && event.is_down);
        const bool is_typing = ImGui::GetIO().WantTextInput && only_types(event);
        if (acts && !is_fresh && !is_typing)
            return;
        events_.pop_front();
        if (feed(event) && !is_typing)
            return;
    }
}

void ImGuiBridge::begin_frame(sf::Vector2u pixels, float scale, float seconds) {
    fonts_.prepare(scale_ = scale);
    feed_input();
    ImGui::GetIO().DisplaySize = {static_cast<float>(pixels.x) / scale, static_cast<float>(pixels.y) / scale};
    // A slow frame must not look like a key that is held down.
    ImGui::GetIO().DeltaTime = std::clamp(seconds, 1e-4F, 0.05F);
    ImGui::NewFrame();
}

void ImGuiBridge::end_frame(sf::RenderTarget& target) {
    ImGui::Render();
    fonts_.update();
    const ImDrawData& data = *ImGui::GetDrawData();
    target.setView(sf::View(to_sfml(Rect{0, 0, data.DisplaySize.x, data.DisplaySize.y})));
    // A draw that follows a new view may switch the scissor test off, so an unseen one goes first.
    const sf::Vertex unseen{{}, sf::Color::Transparent, {}};
    target.draw(&unseen, 1, sf::PrimitiveType::Points);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < data.CmdListsCount; ++i) {
        for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer)
            draw(*data.CmdLists[i], command, target);
    }
    glDisable(GL_SCISSOR_TEST);
}

void ImGuiBridge::draw(const ImDrawList& list, const ImDrawCmd& command, sf::RenderTarget& target) {
    const sf::Texture& texture = fonts_.of(command);
    const sf::Vector2f texels(texture.getSize());
    vertices_.clear();
    for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
        const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset + index];
        const auto byte = [&vertex](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
        vertices_.push_back(
            {{vertex.pos.x, vertex.pos.y},
             {byte(IM_COL32_R_SHIFT), byte(IM_COL32_G_SHIFT), byte(IM_COL32_B_SHIFT), byte(IM_COL32_A_SHIFT)},
             {vertex.uv.x * texels.x, vertex.uv.y * texels.y}});
    }
    const ImVec4 clip = command.ClipRect;
    const auto pixels = [this](float units) { return std::max(static_cast<int>(std::lround(units * scale_)), 0); };
    glScissor(pixels(clip.x), pixels(ImGui::GetIO().DisplaySize.y - clip.w), pixels(clip.z - clip.x),
              pixels(clip.w - clip.y));
    target.draw(vertices_.data(), vertices_.size(), sf::PrimitiveType::Triangles, &texture);
}

} // namespace spawnwell::gui
