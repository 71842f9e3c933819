#pragma once

#include <SFML/Graphics/Font.hpp>

namespace spawnwell::gui {

// The system's fonts: one for most scripts, and where they are installed one for Korean and one for Japanese or
// Chinese.
class Fonts {
public:
    // Throws if there is no main font.
    Fonts();

    [[nodiscard]] const sf::Font& for_letter(char32_t letter, bool bold) const;

private:
    sf::Font regular_;
    sf::Font bold_;
    sf::Font korean_;
    sf::Font east_asian_;
    bool has_bold_;
    bool has_korean_;
    bool has_east_asian_;
};

} // namespace spawnwell::gui
