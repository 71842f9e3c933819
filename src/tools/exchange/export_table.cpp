#include "tools/exchange/exchange.hpp"
#include "tools/exchange/grid.hpp"
#include "tools/exchange/text_cell.hpp"

namespace spawnwell::exchange {

std::string export_table(const edit::Node& root, char separator) {
    std::vector<GridRow> rows = rows_of(root);
    if (rows.empty())
        throw edit::Refusal("the chapter has no waves and no spawners, so there is no table to write");
    const bool has_waves = rows.back().wave.has_value();
    std::erase_if(rows, [has_waves](const GridRow& row) { return row.wave.has_value() != has_waves; });
    // With no such column, an import would send the monsters along the arena's lane.
    const std::vector<std::string> wanted(edit::find_node(&root, {"arena", "lanes"}) != nullptr ? 1 : 0, "at");
    const std::vector<Column> columns = columns_for(rows, wanted);
    const std::string table = table_text(rows, std::span(columns).subspan(has_waves ? 0 : 1), separator, true);
    return std::string(mark_for(table)) += table;
}

} // namespace spawnwell::exchange
