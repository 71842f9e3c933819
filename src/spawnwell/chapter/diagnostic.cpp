#include "spawnwell/chapter/diagnostic.hpp"

#include "spawnwell/chapter/detail/codes.hpp"
#include "spawnwell/detail/text.hpp"

#include <algorithm>

namespace spawnwell {

std::string_view name_of(Code code) {
    return detail::info_of(code).name;
}

std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

std::string to_string(const Diagnostic& diagnostic, bool colour) {
    using detail::join;
    const auto paint = [colour](std::string_view style, std::string_view text) {
        return colour ? join("\x1b[", style, "m", text, "\x1b[0m") : std::string(text);
    };
    const std::string_view tint = diagnostic.severity == Severity::error ? "1;31" : "1;33";

    std::string where = detail::printable(diagnostic.file);
    if (diagnostic.line > 0)
        where += join(":", diagnostic.line, ":", diagnostic.column);
    std::string text = where.empty() ? "" : paint("1", where + ":") + " ";
    text += join(paint(tint, join(name_of(diagnostic.severity), ":")), " ", diagnostic.message, " [",
                 name_of(diagnostic.code), "]\n");
    if (!diagnostic.excerpt.empty()) {
        const std::string_view before = std::string_view(diagnostic.excerpt).substr(0, diagnostic.excerpt_offset);
        text += join("    ", diagnostic.excerpt, "\n    ", std::string(detail::display_width(before), ' '),
                     paint(tint, "^"), "\n");
    }
    if (!diagnostic.fix.empty())
        text += join("  ", paint("1;32", "fix:"), " ", diagnostic.fix, "\n");
    return text;
}

bool has_errors(std::span<const Diagnostic> diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

} // namespace spawnwell
