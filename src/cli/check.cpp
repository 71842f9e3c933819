#include "cli/inputs.hpp"
#include "cli/output.hpp"

#include <algorithm>

namespace spawnwell::cli {

int check(const CheckArguments& arguments) {
    const Loaded loaded = load_all(arguments.paths);
    const auto is_error = [](const Diagnostic& one) { return one.severity == Severity::error; };
    const auto errors =
        static_cast<std::size_t>(std::count_if(loaded.diagnostics.begin(), loaded.diagnostics.end(), is_error));
    const std::size_t warnings = loaded.diagnostics.size() - errors;
    if (arguments.json) {
        JsonWriter json;
        write_diagnostics(json.begin_object(), loaded.diagnostics);
        print(json.end_object().take_line());
    } else {
        print_diagnostics(loaded.diagnostics, stdout);
        print(count_of(loaded.results.size(), "chapter") + " checked: " + count_of(errors, "error") + ", " +
              count_of(warnings, "warning") + ".\n");
    }
    const auto fails_strict = [](const Diagnostic& one) { return one.code != Code::not_a_chapter; };
    const bool has_findings = std::any_of(loaded.diagnostics.begin(), loaded.diagnostics.end(), fails_strict);
    return errors > 0 || (arguments.strict && has_findings) ? exit_chapter_fails : exit_done;
}

} // namespace spawnwell::cli
