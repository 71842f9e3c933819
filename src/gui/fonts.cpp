#include "gui/fonts.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace spawnwell::gui {

namespace {

std::string find_first(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        for (const char* folder : {"/usr/share/fonts/truetype", "/usr/share/fonts/opentype", "/usr/share/fonts",
                                   "/System/Library/Fonts/Supplemental", "C:/Windows/Fonts"}) {
            std::error_code ignored;
            const std::filesystem::path file = std::filesystem::path(folder) / name;
            if (std::filesystem::is_regular_file(file, ignored))
                return file.string();
        }
    }
    return {};
}

bool load(sf::Font& font, const std::string& file) {
    return !file.empty() && font.loadFromFile(file);
}

} // namespace

FontFiles::FontFiles()
    : regular(find_first({"dejavu/DejaVuSans.ttf", "TTF/DejaVuSans.ttf", "dejavu-sans-fonts/DejaVuSans.ttf",
                          "Arial.ttf", "arial.ttf"})),
      bold(find_first({"dejavu/DejaVuSans-Bold.ttf", "TTF/DejaVuSans-Bold.ttf", "dejavu-sans-fonts/DejaVuSans-Bold.ttf",
                       "Arial Bold.ttf", "arialbd.ttf"})),
      korean(find_first({"nanum/NanumGothic.ttf", "noto/NotoSansCJK-Regular.ttc", "AppleGothic.ttf", "malgun.ttf"})),
      east_asian(find_first(
          {"droid/DroidSansFallbackFull.ttf", "noto/NotoSansCJK-Regular.ttc", "Arial Unicode.ttf", "msgothic.ttc"})) {
    if (const char* chosen = std::getenv("SPAWNWELL_FONT")) {
        regular = chosen;
        bold.clear();
    }
    if (regular.empty())
        throw std::runtime_error(
            "no font was found: install DejaVu Sans (fonts-dejavu-core), or set SPAWNWELL_FONT to a .ttf file");
}

Fonts::Fonts(const FontFiles& files)
    : has_bold_(load(bold_, files.bold)), has_korean_(load(korean_, files.korean)),
      has_east_asian_(load(east_asian_, files.east_asian)) {
    if (!load(regular_, files.regular))
        throw std::runtime_error("cannot read the font " + files.regular + "; set SPAWNWELL_FONT to a .ttf file");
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
