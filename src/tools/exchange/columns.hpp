#pragma once

#include "tools/edit/key_path.hpp"
#include "tools/exchange/sheet.hpp"

#include <map>

// What a table's headings mean.

namespace spawnwell::exchange {

// From a heading of the designer's to one of ours, or to "" for a column to pass over.
using Mapping = std::vector<std::pair<std::string, std::string>>;

struct Column {
    enum class Kind : std::uint8_t { passed_over, wave, wave_key, spawner_key, stat, prefab_count };

    Kind kind = Kind::passed_over;
    // For a stat and a prefab's count, "stats" and "bag".
    const edit::Key* key = nullptr;
    // The stat or the prefab.
    std::string name = {};
    std::string heading = {};
};

// What a heading means with no mapping, if anything.
std::optional<Column> own_column(std::string_view heading);

// Finds a name of the chapter's as it is, or else as a heading may spell it.
class Spellings {
public:
    void add(std::string_view name);
    // Null if there is none.
    [[nodiscard]] const std::string* find(std::string_view written) const;

private:
    std::map<std::string, std::string, std::less<>> exact_;
    std::map<std::string, std::string, std::less<>> loose_;
};

class Headings {
public:
    // Throws edit::Refusal if the mapping leads to no key.
    explicit Headings(const Mapping& mapping);

    [[nodiscard]] bool is_header(const Row& row) const;
    // By their numbers. A column with no heading is absent unless it is mapped.
    [[nodiscard]] std::map<std::size_t, Column> columns(const Row& header, const Spellings& prefabs,
                                                        const Spellings& stats, Faults& faults) const;
    [[nodiscard]] bool passes_over_unnamed() const { return mapping_.contains(""); }

private:
    [[nodiscard]] std::optional<Column> column_for(std::string_view heading) const;

    std::map<std::string, Column, std::less<>> mapping_;
};

} // namespace spawnwell::exchange
