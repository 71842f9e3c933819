#pragma once

#include "tools/exchange/columns.hpp"
#include "tools/exchange/import_source.hpp"

namespace spawnwell::exchange {

// What headings mean under one source's options, whatever the chapter has.
class Headings {
public:
    // Throws edit::Refusal if a `--column` leads to no key.
    explicit Headings(const ImportSource& source);

    struct Meaning {
        Column column;
        // Whether an option has said so.
        bool is_mapped = false;
        // Whether it is known only without its number, as "enemy2" is.
        bool is_numbered = false;
    };
    // Nothing if it is unknown. The cell's text is empty for a column with no heading.
    [[nodiscard]] std::optional<Meaning> meaning_of(const Cell& heading) const;
    [[nodiscard]] bool is_of_prefabs() const { return is_of_prefabs_; }

private:
    struct Target {
        Column column;
        bool has_divisor = false;
    };

    [[nodiscard]] Target target_of(std::string_view text) const;
    [[nodiscard]] std::optional<Column> own(std::string_view heading) const;

    bool is_of_prefabs_;
    std::map<std::string, Target, std::less<>> mapping_;
};

// How `--column` names a column by its place, as "column C".
std::string heading_by_place(std::size_t column);

// What a column's numbers are divided by for a unit such as "ms". Nothing for a unit that is not known.
std::optional<double> divisor_of_unit(std::string_view unit);

} // namespace spawnwell::exchange
