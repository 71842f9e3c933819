#include "gui/editor/columns_dialog.hpp"

#include "gui/editor/widgets.hpp"
#include "tools/edit/names.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

using exchange::Column;
using exchange::Offer;

constexpr const char* passed_over = "Leave it out";
constexpr const char* counts_of_prefab = "How many of this prefab";

std::string words_for(const std::string& meaning) {
    const std::optional<Column> column = exchange::own_column(meaning);
    return column            ? fmt::format("{} ({})", title_of(*column), meaning)
           : meaning.empty() ? passed_over
                             : counts_of_prefab;
}

void draw_heading(Offer::Heading& heading, const Draft& draft) {
    const Rect space = ui::free_area();
    ui::write({space.left, space.top, 150, ui::unit}, heading.text, heading.is_guessed ? theme::grown : theme::text);
    ui::write({space.left + 156, space.top, 110, ui::unit}, heading.sample, theme::dim);
    ImGui::SetCursorScreenPos({space.left + 272, space.top});
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##meaning", ui::label(words_for(heading.meaning)).c_str(), ImGuiComboFlags_HeightLarge))
        return;
    for (const std::string& meaning : {std::string(), std::string("wave"), std::string(Offer::counts)}) {
        if (ImGui::Selectable(words_for(meaning).c_str()))
            heading.meaning = meaning;
    }
    heading.meaning = choose_column(draft).value_or(heading.meaning);
    ImGui::EndCombo();
}

} // namespace

std::string title_of(const Column& column) {
    if (column.key == nullptr || column.kind == Column::Kind::stat)
        return column.key == nullptr ? "Wave" : fmt::format("Own {}", column.name);
    const bool is_waves = column.kind == Column::Kind::wave_key;
    if (is_waves && (column.key->name == "name" || column.key->name == "notes" || column.key->name == "data"))
        return fmt::format("Wave's {}", column.key->name);
    return edit::label_of(is_waves ? edit::Type::wave : edit::Type::spawner, column.key->name);
}

std::optional<std::string> choose_column(const Draft& draft) {
    std::optional<std::string> chosen;
    const auto entry = [&chosen](const std::string& heading) {
        const std::optional<Column> column = exchange::own_column(heading);
        if (!column)
            return;
        const ui::IdScope id(heading);
        if (ImGui::MenuItem(ui::label(title_of(*column)).c_str(), ui::label(heading).c_str()))
            chosen = heading;
        ui::tip(edit::help_of(*column->key));
    };
    const auto keys = [&](edit::Type section, const char* start, bool are_rare) {
        for (const std::span<const edit::Key> some : {edit::section_of(section).keys, edit::common_keys()}) {
            for (const edit::Key& key : some) {
                if (edit::is_rare(section, key.name) == are_rare && key.name != "stats")
                    entry(fmt::format("{}{}", start, key.name));
            }
        }
    };
    keys(edit::Type::spawner, "", false);
    std::vector<std::string> stats = edit::names_for(draft, {}, edit::Names::stats);
    for (const char* usual : {"hp", "speed"}) {
        if (std::find(stats.begin(), stats.end(), usual) == stats.end())
            stats.emplace_back(usual);
    }
    if (ImGui::BeginMenu("A stat")) {
        for (const std::string& stat : stats)
            entry(fmt::format("stats.{}", stat));
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Of the whole wave")) {
        keys(edit::Type::wave, "wave.", false);
        keys(edit::Type::wave, "wave.", true);
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("More")) {
        keys(edit::Type::spawner, "", true);
        ImGui::EndMenu();
    }
    return chosen;
}

void take_offer(Session& session, const Offer& offer, const KeyPath& place) {
    session.edit([&session, offer, place](Draft& draft) {
        session.message = {exchange::take_offer(draft, offer, place)};
        session.ask(Session::Question::none);
        session.show(place.size() == 1 ? place / 0 : place);
    });
}

void draw_columns_dialog(Session& session) {
    constexpr float line = ui::unit + ui::gap;
    auto& [offer, wave] = session.table_request;
    ui::wrapped(fmt::format("The table has {} row{}. Check what its columns are:", offer.sheet.rows.size(),
                            offer.sheet.rows.size() == 1 ? "" : "s"));
    ImGui::Spacing();
    ImGui::BeginChild("headings", {0, line * static_cast<float>(std::min<std::size_t>(offer.headings.size(), 12))});
    for (Offer::Heading& heading : offer.headings) {
        const ui::IdScope id(heading.column);
        draw_heading(heading, session.draft());
    }
    ImGui::EndChild();
    ImGui::Spacing();
    const bool has_waves = !members_of(session.draft().find({"waves"})).empty();
    if (ui::button(has_waves ? "Replace all waves" : "Take its waves", "Enter") ||
        (imgui::is_pressed(KeyCode::Enter) && !ImGui::IsWindowAppearing()))
        take_offer(session, offer, {"waves"});
    if (!has_waves)
        return;
    ImGui::SameLine();
    if (ui::button(wave > 0 ? fmt::format("Add after wave {}", session.wave_numbers().text(wave - 1))
                            : "Add before them"))
        take_offer(session, offer, {"waves", wave});
}

} // namespace spawnwell::gui
