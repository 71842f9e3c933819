#include "tools/exchange/additions.hpp"

#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::exchange {

namespace {

std::size_t line_number_at(std::string_view text, std::size_t offset) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < offset; ++i)
        line += text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n") ? 1U : 0U;
    return line;
}

// A key that a spawner lacks has no text to trace, so it goes to the empty cell that would give it.
void hand_to_cell(const Diagnostic& found, CellPlace cell, const WaveTable& table, Faults& faults) {
    if (found.code == Code::missing_key && found.message.starts_with(edit::section_of(edit::Type::spawner).name)) {
        for (const auto& [number, column] : table.columns) {
            const bool is_spawners = column.key != nullptr && column.kind != Column::Kind::wave_key;
            if (is_spawners && found.message.find(in_quotes(column.key->name)) != std::string::npos)
                return faults.add(found.code, {cell.row, number}, found.message,
                                  fmt::format("Fill in {} on this row.", in_quotes(column.heading)));
        }
    }
    faults.add(found.code, cell, found.message, found.fix, found.severity);
}

// The reader's findings within the waves go to their cells. It gives the others.
std::vector<Diagnostic> hand_to_cells(const edit::Draft& draft, const WaveTable& table, const WavesText& waves,
                                      Faults& faults) {
    const std::size_t first_line = line_number_at(draft.text(), draft.text().rfind(waves.json()));
    std::vector<Diagnostic> others;
    for (const Diagnostic& found : draft.result().diagnostics) {
        const bool may_be_ours = found.file == path_text(draft.file()) && found.line >= first_line;
        if (const auto cell = may_be_ours ? waves.cell_at(found.line - first_line, found.column) : std::nullopt)
            hand_to_cell(found, *cell, table, faults);
        else
            others.push_back(found);
    }
    return others;
}

} // namespace

Imported import_table(edit::Draft& draft, const std::filesystem::path& file, std::string bytes,
                      const Mapping& mapping) {
    const Headings headings(mapping);
    Faults faults(path_text(file));
    edit::Source source;
    if (const auto fault = edit::decode(std::move(bytes), source)) {
        faults.add(fault->code, {line_number_at(source.text, fault->offset), 1}, fault->message,
                   "In the spreadsheet, save it as \"CSV UTF-8\".");
        return {{}, faults.take()};
    }
    Additions additions(draft);
    const Sheet sheet = read_sheet(
        source.text, [&headings](const Row& row) { return headings.is_header(row); }, faults);
    const WaveTable table = read_wave_table(sheet, headings, additions.prefabs(), additions.stats(), faults);
    const auto has_some = [&draft](const char* key) {
        return draft.find({key}) != nullptr && !draft.find({key})->members.empty();
    };
    if (!faults.has_errors() && table.waves.empty() && (has_some("waves") || !has_some("spawners")))
        faults.add(Code::missing_key, {}, "the table has only a header, and would leave the chapter with no waves");
    if (faults.has_errors() || table.waves.empty())
        return {{}, faults.take()};

    for (const TableWave& wave : table.waves) {
        for (const TableSpawner& spawner : wave.spawners)
            additions.add_for(spawner, faults);
    }
    const edit::Splicer layout(draft.text());
    const std::string_view indent = layout.indent_in(draft.written());
    const WavesText waves(table, layout.line_break(), indent.empty() ? "  " : indent);
    additions.overlay.set({"waves"}, waves.json());
    additions.overlay.apply(draft);

    const std::vector<Diagnostic> others = hand_to_cells(draft, table, waves, faults);
    Imported imported{std::move(additions.changes), faults.take()};
    imported.diagnostics.insert(imported.diagnostics.end(), others.begin(), others.end());
    return imported;
}

} // namespace spawnwell::exchange
