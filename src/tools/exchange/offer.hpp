#pragma once

#include "tools/edit/draft.hpp"
#include "tools/exchange/columns.hpp"

namespace spawnwell::exchange {

// Rows on their way into the editor, whose columns the designer can still explain.
struct Offer {
    // The meaning of a column whose heading is a prefab, and whose cells are counts.
    static constexpr std::string_view counts = "counts";

    struct Heading {
        std::size_t column = 1;
        // As the table has it, or the column's letters.
        std::string text;
        // The first cell below it.
        std::string sample;
        // One of our headings, `counts`, or empty to pass the column over.
        std::string meaning;
        bool is_guessed = false;
    };

    std::vector<Heading> headings;
    // Without the header.
    Sheet sheet;

    // How many waves its rows make. With no column of waves, they make one.
    [[nodiscard]] std::size_t wave_count() const;
};

// Nothing if the text has no header of which some heading is known. It throws edit::Refusal past a table's limits.
std::optional<Offer> offer_with_header(const edit::Draft& draft, std::string_view text);
// For a table that starts with its first row or with unknown headings. It guesses that it has these columns.
Offer offer_for_columns(std::string_view text, std::span<const Column> columns);

// `place` is {"waves"} to replace them all, a place in that list, or a place in a list of spawners. Cells that cannot
// be read throw edit::Refusal, while wrong values go in and are the chapter's errors. It tells what it has done.
std::string take_offer(edit::Draft& draft, const Offer& offer, const edit::KeyPath& place);

} // namespace spawnwell::exchange
