#include "gui/common/fonts.hpp"

#include "gui/common/sfml_versions.hpp"

#include <fontconfig/fontconfig.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace spawnwell::gui {

namespace {

// The file of the installed font that best fits a Fontconfig pattern, if it has the letter.
std::string find_font(const char* wanted, char32_t letter) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wanted)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const Pattern best(FcFontMatch(nullptr, pattern.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    FcCharSet* letters = nullptr;
    const bool is_found = best && FcPatternGetString(best.get(), FC_FILE, 0, &file) == FcResultMatch &&
                          FcPatternGetCharSet(best.get(), FC_CHARSET, 0, &letters) == FcResultMatch &&
                          FcCharSetHasChar(letters, letter) == FcTrue;
    return is_found ? reinterpret_cast<const char*>(file) : "";
}

bool load(sf::Font& font, const std::string& file) {
    return !file.empty() && sfml::open(font, file);
}

} // namespace

// The layout is measured with DejaVu Sans. Dear ImGui reads outlines only.
FontFiles::FontFiles()
    : regular(find_font("DejaVu Sans,sans-serif:outline=true", U'a')),
      bold(find_font("DejaVu Sans,sans-serif:bold:outline=true", U'a')),
      fixed_width(find_font("DejaVu Sans Mono,monospace:outline=true", U'a')),
      korean(find_font("NanumGothic,sans-serif:charset=ac00:outline=true", U'\uAC00')),
      east_asian(find_font("sans-serif:charset=30b9 9b54 9f99:outline=true", U'\u9B54')) {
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
