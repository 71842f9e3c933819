#pragma once

#include "tools/exchange/imported.hpp"
#include "tools/exchange/table.hpp"

// The one importer, for the command line and the editor, and the export of a table.

namespace spawnwell::exchange {

// It reads each table once, however many chapters take rows from it.
class Importer {
public:
    explicit Importer(ImportMode mode = {}) : mode_(std::move(mode)) {}

    // Each takes a draft that has a root. With an error among the diagnostics, the draft is not to be saved.
    // Options that lead nowhere, such as a `--column` with no such key, throw edit::Refusal.

    Imported import(edit::Draft& draft, const ImportSource& source);
    // Imports all that the chapter remembers.
    Imported repeat(edit::Draft& draft);

    // The values that the table has in the columns of `source.where`. If there are none, `refused` says why.
    std::vector<std::vector<std::string>> stages_of(const ImportSource& source, Imported& refused);

private:
    struct ReadTable {
        std::map<std::vector<std::string>, Table> parts;
        std::string sheet;
        // What reading it has found.
        Imported found;
    };

    const ReadTable& table_of(const ImportSource& source);
    Table read_table(const ImportSource& source, ReadTable& read, Faults& faults) const;
    // Completes the source as it is remembered. It gives no findings about the rest of the chapter.
    Imported take_in(edit::Draft& draft, ImportSource& source);

    ImportMode mode_;
    std::map<std::vector<std::string>, ReadTable> tables_;
};

// The bytes of a table of a chapter's waves, or with none of its own spawners. Throws edit::Refusal if it has neither.
std::string export_table(const edit::Node& root, char separator = ',');

} // namespace spawnwell::exchange
