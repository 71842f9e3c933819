#include "gui/editor/bridge.hpp"

#include "gui/editor/widgets.hpp"
#include "gui/fonts.hpp"

#include <SFML/OpenGL.hpp>
#include <SFML/Window/Clipboard.hpp>

#include <array>
#include <cstring>
#include <span>
#include <utility>

namespace spawnwell::gui {

namespace {

using sf::Keyboard;

constexpr auto key_map = std::to_array<std::pair<ImGuiKey, Keyboard::Key>>({
    {ImGuiKey_Tab, Keyboard::Tab},
    {ImGuiKey_LeftArrow, Keyboard::Left},
    {ImGuiKey_RightArrow, Keyboard::Right},
    {ImGuiKey_UpArrow, Keyboard::Up},
    {ImGuiKey_DownArrow, Keyboard::Down},
    {ImGuiKey_PageUp, Keyboard::PageUp},
    {ImGuiKey_PageDown, Keyboard::PageDown},
    {ImGuiKey_Home, Keyboard::Home},
    {ImGuiKey_End, Keyboard::End},
    {ImGuiKey_Insert, Keyboard::Insert},
    {ImGuiKey_Delete, Keyboard::Delete},
    {ImGuiKey_Backspace, Keyboard::Backspace},
    {ImGuiKey_Space, Keyboard::Space},
    {ImGuiKey_Enter, Keyboard::Enter},
    {ImGuiKey_Escape, Keyboard::Escape},
    {ImGuiKey_A, Keyboard::A},
    {ImGuiKey_C, Keyboard::C},
    {ImGuiKey_V, Keyboard::V},
    {ImGuiKey_X, Keyboard::X},
    {ImGuiKey_Y, Keyboard::Y},
    {ImGuiKey_Z, Keyboard::Z},
});

// Latin, Greek and Cyrillic; punctuation, arrows and signs; the replacement character.
constexpr auto western_letters =
    std::to_array<ImWchar>({0x20, 0x52F, 0x1E00, 0x1EFF, 0x2010, 0x27BF, 0xFFFD, 0xFFFD, 0});

const char* read_clipboard(void* kept) {
    const auto text = sf::Clipboard::getString().toUtf8();
    return static_cast<std::string*>(kept)->assign(text.begin(), text.end()).c_str();
}

void write_clipboard(void* /*kept*/, const char* text) {
    sf::Clipboard::setString(sf::String::fromUtf8(text, text + std::strlen(text)));
}

// True if the event changes a key or a button.
bool feed(const sf::Event& event, ImGuiIO& io) {
    switch (event.type) {
    case sf::Event::MouseMoved:
        io.MousePos = {static_cast<float>(event.mouseMove.x), static_cast<float>(event.mouseMove.y)};
        return false;
    case sf::Event::MouseWheelScrolled:
        (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel ? io.MouseWheel : io.MouseWheelH) +=
            event.mouseWheelScroll.delta;
        return false;
    case sf::Event::TextEntered:
        if (event.text.unicode >= ' ' && event.text.unicode != 127)
            io.AddInputCharacter(event.text.unicode);
        return false;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        io.MousePos = {static_cast<float>(event.mouseButton.x), static_cast<float>(event.mouseButton.y)};
        io.MouseDown[event.mouseButton.button] = event.type == sf::Event::MouseButtonPressed;
        return true;
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased: {
        const bool is_down = event.type == sf::Event::KeyPressed;
        const auto is_held = [&](bool before, Keyboard::Key left, Keyboard::Key right) {
            return event.key.code == left || event.key.code == right ? is_down : before;
        };
        io.KeyCtrl = is_held(event.key.control, Keyboard::LControl, Keyboard::RControl);
        io.KeyShift = is_held(event.key.shift, Keyboard::LShift, Keyboard::RShift);
        io.KeyAlt = is_held(event.key.alt, Keyboard::LAlt, Keyboard::RAlt);
        io.KeySuper = is_held(event.key.system, Keyboard::LSystem, Keyboard::RSystem);
        return event.key.code != Keyboard::Unknown && std::exchange(io.KeysDown[event.key.code], is_down) != is_down;
    }
    case sf::Event::LostFocus:
        io.ClearInputKeys();
        return true;
    default:
        return false;
    }
}

} // namespace

Bridge::Bridge() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ClipboardUserData = &clipboard_;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = write_clipboard;
    for (const auto& [own, sfml] : key_map)
        io.KeyMap[own] = sfml;
    ui::apply_theme();
    load_fonts();
}

Bridge::~Bridge() {
    ImGui::DestroyContext();
}

void Bridge::load_fonts() {
    const FontFiles files;
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    fonts.AddFontFromFileTTF(files.regular.c_str(), ui::font_size, &config, western_letters.data());
    ImFontConfig merged;
    merged.MergeMode = merged.PixelSnapH = true;
    merged.OversampleH = 1;
    if (!files.korean.empty())
        fonts.AddFontFromFileTTF(files.korean.c_str(), ui::font_size, &merged, fonts.GetGlyphRangesKorean());
    if (!files.east_asian.empty())
        fonts.AddFontFromFileTTF(files.east_asian.c_str(), ui::font_size + 2, &merged,
                                 fonts.GetGlyphRangesChineseFull());
    fonts.AddFontFromFileTTF(files.regular.c_str(), ui::small_font_size, &config, western_letters.data());

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    fonts.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
    fonts.GetTexDataAsRGBA32(&pixels, &width, &height);
    if (!atlas_.create(static_cast<unsigned>(width), static_cast<unsigned>(height)))
        throw std::runtime_error("the graphics driver cannot hold the editor's fonts");
    atlas_.update(pixels);
    atlas_.setSmooth(true);
    fonts.ClearTexData();
}

// ImGui samples its input once a frame, so a frame gets one change: else a quick click would vanish.
void Bridge::feed_input() {
    for (bool is_fresh = true; !events_.empty(); is_fresh = false) {
        const sf::Event event = events_.front();
        const bool acts = event.type == sf::Event::MouseButtonPressed || event.type == sf::Event::MouseButtonReleased ||
                          event.type == sf::Event::KeyPressed;
        if (acts && !is_fresh)
            return;
        events_.pop_front();
        if (feed(event, ImGui::GetIO()))
            return;
    }
}

void Bridge::begin_frame(sf::Vector2u size, float seconds) {
    feed_input();
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    // A slow frame must not look like a key that is held down.
    ImGui::GetIO().DeltaTime = std::clamp(seconds, 1e-4F, 0.05F);
    ImGui::NewFrame();
}

void Bridge::end_frame(sf::RenderTarget& target) {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    const sf::Vector2f texels(atlas_.getSize());
    target.setView(sf::View({0, 0, data.DisplaySize.x, data.DisplaySize.y}));
    glEnable(GL_SCISSOR_TEST);
    for (const ImDrawList* list : std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount))) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            vertices_.clear();
            for (const ImDrawIdx index : std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const ImDrawVert& vertex = list->VtxBuffer.Data[command.VtxOffset + index];
                const auto byte = [&vertex](int shift) { return static_cast<sf::Uint8>(vertex.col >> shift); };
                vertices_.emplace_back(sf::Vector2f(vertex.pos.x, vertex.pos.y),
                                       sf::Color(byte(IM_COL32_R_SHIFT), byte(IM_COL32_G_SHIFT), byte(IM_COL32_B_SHIFT),
                                                 byte(IM_COL32_A_SHIFT)),
                                       sf::Vector2f(vertex.uv.x * texels.x, vertex.uv.y * texels.y));
            }
            const ImVec4 clip = command.ClipRect;
            glScissor(static_cast<int>(clip.x), static_cast<int>(data.DisplaySize.y - clip.w),
                      std::max(static_cast<int>(clip.z - clip.x), 0), std::max(static_cast<int>(clip.w - clip.y), 0));
            target.draw(vertices_.data(), vertices_.size(), sf::Triangles, &atlas_);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace spawnwell::gui
