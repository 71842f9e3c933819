#include "fuzz/targets.hpp"

#include "tools/exchange/exchange.hpp"

namespace spawnwell::test {

namespace {

using edit::Draft;

// Whether it went in with no error.
bool take_in(Draft& draft, std::string_view ending, std::string_view bytes) {
    const std::string file = "file." + std::string(ending);
    const exchange::Imported imported = ending == "csv" ? exchange::import_table(draft, file, std::string(bytes))
                                                        : exchange::import_map(draft, file, std::string(bytes));
    for (const Diagnostic& diagnostic : imported.diagnostics) {
        require(diagnostic.line > 0 && diagnostic.column > 0 && !diagnostic.message.empty(),
                "a diagnostic has a place");
        require(to_string(diagnostic).find('\x1b') == std::string::npos, "a file cannot steer the terminal");
    }
    return !has_errors(imported.diagnostics) && draft.result();
}

bool can_import(std::string_view ending) {
#ifdef SPAWNWELL_HAS_LIBCSV
    if (ending == "csv")
        return true;
#endif
#ifdef SPAWNWELL_HAS_PUGIXML
    if (ending == "tmx")
        return true;
#endif
    return ending == "tmj";
}

} // namespace

void fuzz_imports(std::string_view input) {
    const std::string_view ending = take_part(input, '\f');
    Draft draft("chapter.json", std::string(take_part(input, '\f')), detail::memory_access(only_include("{}")));
    if (!can_import(ending) || draft.root() == nullptr || !take_in(draft, ending, input))
        return;
    const std::string once = draft.text();
    require(take_in(draft, ending, input) && draft.text() == once, "a second import changes nothing");
    if (ending != "csv")
        return;
    for (const char separator : {',', '\t'}) {
        const std::string table = exchange::export_table(*draft.root(), separator);
        Draft copy = draft.trial();
        require(take_in(copy, ending, table), "an exported table imports");
        require(exchange::export_table(*copy.root(), separator) == table, "an exported table comes back as it was");
    }
}

} // namespace spawnwell::test
