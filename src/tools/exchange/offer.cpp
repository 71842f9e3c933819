#include "tools/exchange/offer.hpp"

#include "tools/edit/add.hpp"
#include "tools/edit/places.hpp"
#include "tools/exchange/additions.hpp"
#include "tools/exchange/cells.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::exchange {

namespace {

bool has_meaning(const Offer& offer, std::string_view meaning) {
    return std::any_of(offer.headings.begin(), offer.headings.end(),
                       [meaning](const Offer::Heading& heading) { return heading.meaning == meaning; });
}

std::string heading_of(const Column& column) {
    if (column.key == nullptr)
        return "wave";
    return column.kind == Column::Kind::stat
               ? fmt::format("stats.{}", column.name)
               : fmt::format("{}{}", column.kind == Column::Kind::wave_key ? "wave." : "", column.key->name);
}

bool has_no_number(const Row& row) {
    return std::none_of(row.begin(), row.end(), [](const Cell& cell) { return is_digit(cell.text.front()); });
}

// With a heading for each column that has any cell, and no meanings yet.
Offer offer_of(Sheet sheet, bool has_header) {
    std::map<std::size_t, Offer::Heading> headings;
    for (const Row& row : sheet.rows) {
        for (const Cell& cell : row) {
            Offer::Heading& heading = headings[cell.place.column];
            if (std::string& text = has_header && &row == sheet.rows.data() ? heading.text : heading.sample;
                text.empty())
                text = cell.text;
        }
        if (headings.size() > most_columns)
            throw edit::Refusal(fmt::format("a table may have {} columns at most", most_columns));
    }
    sheet.rows.erase(sheet.rows.begin(), sheet.rows.begin() + (has_header ? 1 : 0));
    Offer offer{{}, std::move(sheet)};
    for (auto& [column, heading] : headings) {
        heading.column = column;
        heading.text = heading.text.empty() ? letters_of(column) : heading.text;
        offer.headings.push_back(std::move(heading));
    }
    return offer;
}

// Its header gives each column's meaning, so that two columns may have had one heading.
Sheet explained_sheet(const Offer& offer, const std::optional<std::string>& point) {
    Sheet sheet{offer.sheet.separator, {{}}};
    std::set<std::size_t> kept;
    for (const Offer::Heading& heading : offer.headings) {
        if (!heading.meaning.empty()) {
            sheet.rows.front().push_back({{1, *kept.insert(heading.column).first},
                                          heading.meaning == Offer::counts ? heading.text : heading.meaning});
        }
    }
    for (Row row : offer.sheet.rows) {
        std::erase_if(row, [&kept](const Cell& cell) { return !kept.contains(cell.place.column); });
        if (!row.empty())
            sheet.rows.push_back(std::move(row));
    }
    std::size_t column = offer.headings.back().column;
    const auto add_column = [&](const std::string& heading, const std::string& text) {
        ++column;
        for (Row& row : sheet.rows) {
            if (&row == sheet.rows.data() || row.size() > 1 || heading == "wave")
                row.push_back(
                    {{row.empty() ? 1 : row.front().place.row, column}, &row == sheet.rows.data() ? heading : text});
        }
    };
    if (!has_meaning(offer, "wave"))
        add_column("wave", "1");
    if (point && !has_meaning(offer, "at"))
        add_column("at", edit::json_string(*point));
    return sheet;
}

void insert_part(edit::Draft& draft, const std::string& waves, const edit::KeyPath& place) {
    edit::Document document;
    edit::Node* list = nullptr;
    edit::parse_json(waves, 0, document, list);
    std::vector<std::string> values;
    for (const edit::Member& wave : list->members) {
        for (const edit::Member& one : edit::shape_at(place).type == edit::Type::wave
                                           ? std::span(&wave, 1)
                                           : edit::members_of(edit::value_under(wave.value, "spawners")))
            values.emplace_back(edit::source_of(waves, *one.value));
    }
    draft.insert(place, values);
}

} // namespace

std::size_t Offer::wave_count() const {
    const auto waves =
        std::find_if(headings.begin(), headings.end(), [](const Heading& one) { return one.meaning == "wave"; });
    std::set<std::string_view> labels;
    for (const Row& row : sheet.rows) {
        for (const Cell& cell : row) {
            if (waves != headings.end() && cell.place.column == waves->column)
                labels.insert(cell.text);
        }
    }
    return std::max<std::size_t>(labels.size(), 1);
}

std::optional<Offer> offer_with_header(const edit::Draft& draft, std::string_view text) {
    const auto is_header = [](const Row& row) {
        const auto known =
            std::count_if(row.begin(), row.end(), [](const Cell& cell) { return own_column(cell.text).has_value(); });
        // A prefab may well be called "Monster" or "Unit".
        return row.size() > 1 && has_no_number(row) && (known > 1 || Headings({}).is_header(row));
    };
    Faults faults({});
    Sheet sheet = read_sheet(text, is_header, faults);
    tell_of({}, faults);
    if (sheet.rows.empty())
        return {};
    Offer offer = offer_of(std::move(sheet), true);
    for (Offer::Heading& heading : offer.headings) {
        const std::optional<Column> known = own_column(heading.text);
        heading.meaning = known ? heading_of(*known) : "";
        heading.is_guessed = !known;
    }
    const Additions names(draft);
    const bool has_prefabs = has_meaning(offer, "prefab") || has_meaning(offer, "squad") || has_meaning(offer, "bag");
    for (Offer::Heading& heading : offer.headings) {
        if (!heading.is_guessed)
            continue;
        if (const std::string* stat = names.stats().find(same_word(heading.text, "health") ? "hp" : heading.text))
            heading.meaning = fmt::format("stats.{}", *stat);
        else if (!has_prefabs && number_of_cell(heading.sample, offer.sheet.separator))
            heading.meaning = Offer::counts;
    }
    return offer;
}

Offer offer_for_columns(std::string_view text, std::span<const Column> columns) {
    Faults faults({});
    Sheet sheet = read_sheet(
        text, [](const Row& /*row*/) { return true; }, faults);
    tell_of({}, faults);
    if (sheet.rows.empty())
        throw edit::Refusal("there are no rows in it");
    const bool has_header = sheet.rows.size() > 1 && has_no_number(sheet.rows[0]) && !has_no_number(sheet.rows[1]);
    Offer offer = offer_of(std::move(sheet), has_header);
    for (Offer::Heading& heading : offer.headings) {
        heading.meaning = heading.column <= columns.size() ? columns[heading.column - 1].heading : "";
        heading.is_guessed = true;
    }
    return offer;
}

std::string take_offer(edit::Draft& draft, const Offer& offer, const edit::KeyPath& place) {
    Faults faults({});
    Additions additions(draft);
    Offer plain = offer;
    // The chapter's own spawners are copied with no wave.
    for (Offer::Heading& heading : plain.headings)
        heading.meaning = heading.meaning == "wave" && heading.sample.empty() ? "" : heading.meaning;
    const WaveTable table = read_wave_table(explained_sheet(plain, edit::point_with_lane(draft)), Headings({}),
                                            additions.prefabs(), additions.stats(), faults);
    std::size_t spawners = 0;
    for (const TableWave& wave : table.waves) {
        spawners += wave.spawners.size();
        for (const TableSpawner& spawner : wave.spawners)
            additions.add_for(spawner, faults);
    }
    const std::string news = tell_of(additions.changes, faults);
    if (table.waves.empty())
        throw edit::Refusal("the table has only a header");

    const edit::Splicer layout(draft.text());
    const std::string_view indent = layout.indent_in(draft.written());
    const std::string waves = WavesText(table, layout.line_break(), indent.empty() ? "  " : indent).json();
    if (place.size() == 1)
        additions.overlay.set(place, waves);
    draft.change([&] {
        additions.overlay.apply(draft);
        if (place.size() > 1)
            insert_part(draft, waves, place);
        edit::add_fighting_stats(draft);
    });
    const auto counted = [](std::size_t count, const char* what) {
        return fmt::format("{} {}{}", count, what, count == 1 ? "" : "s");
    };
    return fmt::format("Took {}{}. {}",
                       edit::shape_at(place).type == edit::Type::wave ? counted(table.waves.size(), "wave") + " with "
                                                                      : "",
                       counted(spawners, "spawner"), news);
}

} // namespace spawnwell::exchange
