#include "tools/exchange/exchange.hpp"
#include "tools/exchange/grid.hpp"
#include "tools/exchange/text_cell.hpp"

namespace spawnwell::exchange {

std::string export_table(const edit::Node& root, char separator) {
    std::vector<GridRow> rows = rows_of(root);
    std::erase_if(rows, [](const GridRow& row) { return !row.wave; });
    const std::string table = table_text(rows, columns_for(rows), separator, true);
    return std::string(mark_for(table)) += table;
}

} // namespace spawnwell::exchange
