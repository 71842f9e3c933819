#pragma once

#include <SFML/Graphics/Font.hpp>

#include <string>

namespace spawnwell::gui {

// The system's fonts: one for most scripts, and where they are installed one for Korean and one for Japanese or
// Chinese. A file that was not found is empty.
struct FontFiles {
    // Throws if there is no regular font.
    FontFiles();

    std::string regular;
    std::string bold;
    std::string fixed_width;
    std::string korean;
    std::string east_asian;
};

class Fonts {
public:
    explicit Fonts(const FontFiles& files = {});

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
