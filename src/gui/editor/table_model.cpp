#include "gui/editor/table_model.hpp"

#include "gui/editor/balance_view.hpp"
#include "tools/exchange/cells.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

using exchange::Column;
using exchange::GridRow;

constexpr std::size_t most_looks = 3;

// A spawner's `prefab`, `bag` or `squad`.
const Node* choices_of(const GridRow& row) {
    for (const char* key : {"prefab", "bag", "squad"}) {
        if (const Node* node = value_under(row.spawner, key))
            return node;
    }
    return nullptr;
}

std::vector<std::string_view> names_among(const Node* choices) {
    std::vector<std::string_view> names;
    if (choices == nullptr)
        return names;
    if (choices->is(Node::Kind::text))
        names.push_back(choices->text);
    for (const edit::Member& member : choices->members) {
        const std::string_view name = choices->is(Node::Kind::list) ? member.value->text : member.key;
        if (std::find(names.begin(), names.end(), name) == names.end())
            names.push_back(name);
        if (names.size() > most_looks)
            break;
    }
    return names;
}

std::string range_text(const std::string& low, const std::string& high) {
    return low == high ? low : fmt::format("{}\u2026{}", low, high);
}

bool is_key(const Column& column, std::string_view key) {
    return column.kind == Column::Kind::spawner_key && column.key->name == key;
}

} // namespace

bool TableModel::update() {
    const bool has_changed = std::exchange(revision_, session_.revision()) != session_.revision();
    if (has_changed)
        find_rows();
    if (std::exchange(balance_number_, preview_.balance_number()) != preview_.balance_number() || has_changed ||
        stat_ != preview_.stat)
        find_totals();
    return has_changed;
}

void TableModel::add_column(const std::string& heading) {
    wanted_columns_.push_back(heading);
    find_rows();
}

void TableModel::find_rows() {
    if (std::exchange(file_, session_.draft().file()) != session_.draft().file()) {
        folded_.clear();
        wanted_columns_.resize(4);
    }
    rows_ = exchange::rows_of(*session_.draft().root());
    columns_ = exchange::columns_for(rows_, wanted_columns_);
    // A column stays when its last cell is emptied, so that the others keep their places.
    for (const Column& column : columns_) {
        if (column.key != nullptr &&
            std::find(wanted_columns_.begin(), wanted_columns_.end(), column.heading) == wanted_columns_.end())
            wanted_columns_.push_back(column.heading);
    }
    // The usual ones come first, in the order that a sheet has them.
    const auto rank_of = [](const Column& column) {
        constexpr auto order = std::to_array<std::string_view>({"prefab", "count", "every", "stats", "at", "delay"});
        return std::find(order.begin(), order.end(), column.key->name) - order.begin() +
               (column.kind == Column::Kind::wave_key ? std::ssize(order) : 0);
    };
    std::stable_sort(columns_.begin() + 1, columns_.end(),
                     [&](const Column& a, const Column& b) { return rank_of(a) < rank_of(b); });
    findings_.clear();
    for (const Finding& finding : session_.findings()) {
        if (const auto cell = finding.field ? cell_of(*finding.field) : std::nullopt)
            findings_.emplace_back(*cell, &finding);
    }
    find_lines();
}

void TableModel::find_lines() {
    lines_.clear();
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (rows_[row].place == 0 || !is_folded(row))
            lines_.push_back(row);
    }
}

void TableModel::find_totals() {
    stat_ = preview_.stat;
    amounts_.assign(rows_.size(), {});
    if (const LoadResult& chapter = session_.draft().result()) {
        const auto amounts = analysis::amounts_of(*chapter, preview_.settings().variables);
        for (std::size_t row = 0, next = 0; row < rows_.size() && next < amounts.size(); ++row)
            amounts_[row] = rows_[row].spawner != nullptr ? amounts[next++] : std::nullopt;
        looks_ = looks_of(*chapter);
    }
    totals_.clear();
    const analysis::Balance* balance = preview_.balance();
    if (balance == nullptr || balance->is_by_minute || !preview_.is_sound())
        return;
    using analysis::BalanceRow;
    const std::array<std::optional<std::size_t>, 3> figures{BalanceRow::spawned, balance->figure_of(stat_),
                                                            BalanceRow::escaped};
    for (std::size_t turn = 0; turn < balance->rows.size(); ++turn) {
        const BalanceRow& row = balance->rows[turn];
        totals_.resize(std::max<std::size_t>(totals_.size(), row.index + 1));
        Totals& totals = totals_[row.index];
        totals.is_spike = totals.is_spike || bump_at(balance->rows, turn, figures[1].value_or(BalanceRow::spawned)) ==
                                                 analysis::Bump::spike;
        for (std::size_t i = 0; i < figures.size(); ++i) {
            if (const auto figure = figures[i]) {
                const double mean = row.figures[*figure].mean;
                const analysis::Bounds so_far = totals.figures[i].value_or(analysis::Bounds{mean, mean});
                totals.figures[i] = {std::min(so_far.low, mean), std::max(so_far.high, mean)};
            }
        }
    }
}

void TableModel::fold(std::size_t wave, bool is_folded) {
    is_folded ? static_cast<void>(folded_.insert(wave)) : static_cast<void>(folded_.erase(wave));
    find_lines();
}

void TableModel::fold_all(bool are_folded) {
    folded_.clear();
    for (const GridRow& row : are_folded ? std::span(rows_) : std::span<GridRow>())
        folded_.insert(row.wave.value_or(SIZE_MAX));
    find_lines();
}

std::size_t TableModel::line_of(std::size_t row) const {
    return static_cast<std::size_t>(std::upper_bound(lines_.begin(), lines_.end(), row) - lines_.begin() - 1);
}

std::pair<std::size_t, std::size_t> TableModel::group_of(std::size_t row) const {
    const auto end = std::partition_point(rows_.begin(), rows_.end(),
                                          [&](const GridRow& other) { return other.wave <= rows_[row].wave; });
    return {row - rows_[row].place, end - rows_.begin()};
}

std::optional<CellAt> TableModel::cell_of(const KeyPath& path) const {
    // The chapter's own spawners come before the first wave.
    const auto rank_of = [](const GridRow& row) { return row.wave ? *row.wave + 1 : 0; };
    const std::size_t rank = !starts_with(path, {"waves"}) ? 0 : path.size() > 1 ? path[1].index.value_or(0) + 1 : 1;
    const auto first =
        std::partition_point(rows_.begin(), rows_.end(), [&](const GridRow& row) { return rank_of(row) < rank; });
    if (!is_in_table(path) || first == rows_.end() || rank_of(*first) != rank)
        return {};
    const KeyPath page = page_of(path);
    CellAt cell{static_cast<std::size_t>(first - rows_.begin())};
    if (is_entry(page) && edit::shape_at(page).type == edit::Type::spawner)
        cell.row = std::min(cell.row + page.back().index.value_or(0), group_of(cell.row).second - 1);
    for (std::size_t column = 1; column < columns_.size(); ++column) {
        if (const auto own = rows_[cell.row].path_of(columns_[column]); own && starts_with(path, *own))
            cell.column = column;
    }
    return cell;
}

KeyPath TableModel::path_of(std::size_t row) const {
    return rows_[row].spawner != nullptr ? rows_[row].list() / rows_[row].place : edit::parent_of(rows_[row].list());
}

Column TableModel::column_at(CellAt cell) const {
    const Column& column = columns_[cell.column];
    const Node* spawner = rows_[cell.row].spawner;
    const Node* count = value_under(spawner, "count");
    if (!is_key(column, "count") || (count != nullptr && !same_word(count->text, "endless")))
        return column;
    for (const char* key : {"budget", "keep"}) {
        if (value_under(spawner, key) != nullptr)
            return {column.kind, edit::find_key(edit::Type::spawner, key), {}, key};
    }
    return column;
}

std::string TableModel::text_of(CellAt cell) const {
    const GridRow& row = rows_[cell.row];
    if (cell.column == 0)
        return row.wave ? session_.wave_numbers().text(*row.wave) : "";
    const Column column = column_at(cell);
    const Node* value = row.value_of(column);
    return value != nullptr ? exchange::text_of_json(*value, column) : "";
}

TableModel::Shown TableModel::shown_in(CellAt cell) const {
    const GridRow& row = rows_[cell.row];
    const Column& column = columns_[cell.column];
    std::string text = text_of(cell);
    if (cell.column == 0)
        return {row.place > 0 ? "" : row.wave ? text : "always", !row.wave};
    if (is_key(column, "count"))
        return count_in(cell, text);
    const Node* value = is_key(column, "prefab") ? choices_of(row) : row.value_of(column);
    if (value == nullptr || value->members.empty() ||
        (column.key->type != edit::Type::text && column.key->names != edit::Names::prefabs))
        return {std::move(text)};
    text.clear();
    for (const std::string_view name : names_among(value)) {
        const bool has_number = !is_key(column, "prefab") && value->is(Node::Kind::object);
        text += fmt::format("{}{}{}{}", text.empty() ? "" : ", ", has_number ? value_under(value, name)->text : "",
                            has_number ? " " : "", name);
    }
    return {std::move(text), row.value_of(column) == nullptr};
}

TableModel::Shown TableModel::count_in(CellAt cell, const std::string& written) const {
    const Node* count = value_under(rows_[cell.row].spawner, "count");
    const std::string_view key = column_at(cell).key->name;
    const std::string what = key == "count" ? "" : fmt::format("{} ", key);
    const std::optional<analysis::Span>& amount = amounts_[cell.row];
    if (!amount)
        return {same_word(written, "endless") ? "\u221e" : what + written};
    const std::string real = range_text(fmt::to_string(amount->low),
                                        analysis::is_unbounded(amount->high) ? "\u221e" : fmt::to_string(amount->high));
    if (count == nullptr || !what.empty())
        return {what + real, what.empty()};
    return {count->is(Node::Kind::number) && written != real ? fmt::format("{} \u2192 {}", written, real) : real};
}

std::vector<Look> TableModel::looks_in(std::size_t row) const {
    std::vector<Look> looks;
    for (const std::string_view name : names_among(choices_of(rows_[row]))) {
        const Node* squad = value_under(value_under(session_.draft().root(), "squads"), name);
        for (const std::string_view prefab : squad != nullptr ? names_among(squad) : std::vector{name}) {
            if (const auto found = looks_.find(prefab); found != looks_.end() && looks.size() < most_looks)
                looks.push_back(found->second);
        }
    }
    return looks;
}

const Finding* TableModel::finding_in(CellAt cell) const {
    const auto found =
        std::find_if(findings_.begin(), findings_.end(), [cell](const auto& one) { return one.first == cell; });
    return found != findings_.end() ? found->second : nullptr;
}

std::array<std::string, 3> TableModel::totals_of(std::size_t wave) const {
    std::array<std::string, 3> texts;
    for (std::size_t i = 0; i < texts.size() && wave < totals_.size(); ++i) {
        if (const auto& figure = totals_[wave].figures[i])
            texts[i] = range_text(short_number(figure->low), short_number(figure->high));
    }
    return texts;
}

} // namespace spawnwell::gui
