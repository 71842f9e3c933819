#include "cli/inputs.hpp"

#include "tools/internals/text.hpp"

#include <fmt/format.h>

#ifdef SPAWNWELL_HAS_GUI
#include "gui/common/display.hpp"
#include "gui/editor/editor.hpp"
#endif

namespace spawnwell::cli {

int edit_chapter(const std::string& path) {
    namespace fs = std::filesystem;
    const fs::path place = path_from_text(path.empty() ? built_in_chapters() : path);
    std::error_code ignored;
    if (!fs::exists(place, ignored))
        throw WrongCall(fmt::format("there is no {}; \"spawnwell new\" makes a chapter", in_quotes(path)));
#ifdef SPAWNWELL_HAS_GUI
    const std::optional<std::string> problem = gui::display_problem();
    if (!problem) {
        gui::show_editor(place, built_in_schema());
        return exit_done;
    }
#else
    const std::optional<std::string> problem = "this program was built with SPAWNWELL_GUI=OFF";
#endif
    throw std::runtime_error(
        fmt::format("cannot open the editor: {}. \"spawnwell set\" edits with no window", *problem));
}

} // namespace spawnwell::cli
