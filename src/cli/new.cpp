#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/saving.hpp"
#include "spawnwell/chapter/edit/schema.hpp"
#include "spawnwell/chapter/edit/starter.hpp"

namespace spawnwell::cli {

int new_chapter(const std::string& path) {
    namespace fs = std::filesystem;
    fs::path file = detail::path_from_text(path);
    std::error_code ignored;
    if (!file.has_filename() || fs::is_directory(file, ignored))
        throw WrongCall(detail::join(detail::in_quotes(path), " is no file's name; give one such as chapter1.json"));
    if (!file.has_extension())
        file += ".json";
    const std::string name = detail::in_quotes(detail::path_text(file));
    if (fs::exists(fs::symlink_status(file, ignored)))
        throw WrongCall(name + " exists already");
    fs::create_directories(file.parent_path(), ignored);
    save(file, edit::starter_chapter(detail::path_text(file.stem()), edit::schema_link(file, built_in_schema())));
    print(detail::join("Wrote ", name, ". Give it to \"spawnwell edit\", \"demo\" or \"run\".\n"));
    return exit_done;
}

} // namespace spawnwell::cli
