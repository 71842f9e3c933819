#include "gui/input.hpp"

namespace spawnwell::gui {

namespace {

using Kind = Command::Kind;
using Keyboard = sf::Keyboard;

// Signs and digits go by what is typed, since keyboards put them on different keys.
std::optional<Command> command_for_text(char32_t typed) {
    if (typed >= '1' && typed <= '9')
        return Command{Kind::chapter, typed - '0'};
    constexpr std::array<std::pair<char32_t, Kind>, 6> signs{{{'0', Kind::restart},
                                                              {'[', Kind::slower},
                                                              {']', Kind::faster},
                                                              {'-', Kind::lower_target},
                                                              {'+', Kind::raise_target},
                                                              {'=', Kind::raise_target}}};
    const auto* found = std::find_if(signs.begin(), signs.end(), [typed](auto sign) { return sign.first == typed; });
    return found != signs.end() ? std::optional(Command{found->second}) : std::nullopt;
}

std::optional<Command> command_for_key(const sf::Event::KeyEvent& key) {
    constexpr std::array<std::pair<Keyboard::Key, Kind>, 6> keys{{{Keyboard::Space, Kind::pause},
                                                                  {Keyboard::Tab, Kind::next_chapter},
                                                                  {Keyboard::K, Kind::kill_some},
                                                                  {Keyboard::B, Kind::burst},
                                                                  {Keyboard::N, Kind::next_wave},
                                                                  {Keyboard::G, Kind::signal}}};
    const auto* found = std::find_if(keys.begin(), keys.end(), [&key](auto known) { return known.first == key.code; });
    return found != keys.end() && !key.alt && !key.system ? std::optional(Command{found->second}) : std::nullopt;
}

Vec2 pixel(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

} // namespace

std::optional<Command> Input::take(const sf::Event& event, const Screen& screen) {
    switch (event.type) {
    case sf::Event::TextEntered:
        return command_for_text(event.text.unicode);
    case sf::Event::KeyPressed:
        // A key that is held down repeats, and must not pause and unpause.
        return held_.insert(event.key.code).second ? command_for_key(event.key) : std::nullopt;
    case sf::Event::KeyReleased:
        held_.erase(event.key.code);
        break;
    case sf::Event::MouseMoved:
        pointer_ = pixel(event.mouseMove.x, event.mouseMove.y);
        break;
    case sf::Event::MouseButtonPressed:
        pointer_ = pixel(event.mouseButton.x, event.mouseButton.y);
        follows_pointer_ = follows_pointer_ || event.mouseButton.button == sf::Mouse::Right;
        return event.mouseButton.button == sf::Mouse::Left ? screen.command_at(*pointer_) : std::nullopt;
    case sf::Event::MouseButtonReleased:
        follows_pointer_ = follows_pointer_ && event.mouseButton.button != sf::Mouse::Right;
        break;
    case sf::Event::LostFocus:
        *this = {};
        break;
    default:
        break;
    }
    return {};
}

std::optional<Vec2> Input::steering(Vec2 player, const Screen& screen) const {
    const auto axis = [this](Keyboard::Key letter, Keyboard::Key arrow) {
        return held_.contains(letter) || held_.contains(arrow) ? 1.F : 0.F;
    };
    const Vec2 keys{axis(Keyboard::D, Keyboard::Right) - axis(Keyboard::A, Keyboard::Left),
                    axis(Keyboard::S, Keyboard::Down) - axis(Keyboard::W, Keyboard::Up)};
    if (keys != Vec2{})
        return unit(keys);
    // It slows over the last stretch, so as not to shake about the pointer.
    constexpr float slowing_distance = 20;
    if (follows_pointer_ && pointer_)
        return (screen.field_position(*pointer_) - player) * (1 / slowing_distance);
    return {};
}

} // namespace spawnwell::gui
