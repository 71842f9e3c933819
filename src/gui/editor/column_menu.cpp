#include "gui/editor/column_menu.hpp"

#include "gui/editor/widgets.hpp"
#include "tools/edit/names.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

using exchange::Column;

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

} // namespace spawnwell::gui
