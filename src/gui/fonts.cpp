#include "gui/fonts.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace spawnwell::gui {

namespace {

bool load_first(sf::Font& font, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        for (const char* folder : {"/usr/share/fonts/truetype", "/usr/share/fonts/opentype", "/usr/share/fonts",
                                   "/System/Library/Fonts/Supplemental", "C:/Windows/Fonts"}) {
            std::error_code ignored;
            const std::filesystem::path file = std::filesystem::path(folder) / name;
            if (std::filesystem::is_regular_file(file, ignored) && font.loadFromFile(file.string()))
                return true;
        }
    }
    return false;
}

} // namespace

Fonts::Fonts()
    : has_bold_(load_first(bold_, {"dejavu/DejaVuSans-Bold.ttf", "TTF/DejaVuSans-Bold.ttf",
                                   "dejavu-sans-fonts/DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf"})),
      has_korean_(load_first(
          korean_, {"nanum/NanumGothic.ttf", "noto/NotoSansCJK-Regular.ttc", "AppleGothic.ttf", "malgun.ttf"})),
      has_east_asian_(load_first(east_asian_, {"droid/DroidSansFallbackFull.ttf", "noto/NotoSansCJK-Regular.ttc",
                                               "Arial Unicode.ttf", "msgothic.ttc"})) {
    if (const char* chosen = std::getenv("SPAWNWELL_FONT")) {
        has_bold_ = false;
        if (!regular_.loadFromFile(chosen))
            throw std::runtime_error(std::string("SPAWNWELL_FONT names no font that can be read: ") + chosen);
    } else if (!load_first(regular_, {"dejavu/DejaVuSans.ttf", "TTF/DejaVuSans.ttf", "dejavu-sans-fonts/DejaVuSans.ttf",
                                      "Arial.ttf", "arial.ttf"})) {
        throw std::runtime_error(
            "no font was found: install DejaVu Sans (fonts-dejavu-core), or set SPAWNWELL_FONT to a .ttf file");
    }
}

const sf::Font& Fonts::for_letter(char32_t letter, bool bold) const {
    const bool is_hangul = (letter >= 0xAC00 && letter <= 0xD7A3) || (letter >= 0x1100 && letter <= 0x11FF) ||
                           (letter >= 0x3130 && letter <= 0x318F);
    if (is_hangul && has_korean_)
        return korean_;
    if (letter >= 0x2E80 && letter <= 0xFFEF && has_east_asian_)
        return east_asian_;
    return bold && has_bold_ ? bold_ : regular_;
}

} // namespace spawnwell::gui
