#include "cli/inputs.hpp"
#include "spawnwell/chapter/detail/text.hpp"

#ifdef SPAWNWELL_HAS_GUI
#include "gui/common/display.hpp"
#include "gui/editor/editor.hpp"
#endif

namespace spawnwell::cli {

int edit_chapter(const std::string& path) {
    namespace fs = std::filesystem;
    const fs::path place = detail::path_from_text(path.empty() ? built_in_chapters() : path);
    std::error_code ignored;
    if (!fs::exists(place, ignored))
        throw WrongCall(detail::join("there is no ", detail::in_quotes(path), "; \"spawnwell new\" makes a chapter"));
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
        detail::join("cannot open the editor: ", *problem, ". \"spawnwell set\" edits with no window"));
}

} // namespace spawnwell::cli
