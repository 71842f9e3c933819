#include "tools/exchange/cells.hpp"

#include "tools/edit/splice.hpp"
#include "tools/exchange/text_cell.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::exchange {

namespace {

using edit::Form;
using edit::Node;

bool holds_text(const Column& column) {
    return column.key->type == edit::Type::text || column.key->form == Form::name_or_map;
}

// A name may begin with a bracket, unless its key could hold a list or a map.
bool is_meant_as_json(std::string_view text, const Column& column) {
    const Form form = column.key->form;
    return text.starts_with('"') || (text.starts_with('{') && (!holds_text(column) || form == Form::name_or_map)) ||
           (text.starts_with('[') && (!holds_text(column) || form == Form::list || form == Form::one_or_list));
}

std::optional<std::string> compact_json(std::string_view text) {
    edit::Document document;
    Node* root = nullptr;
    return edit::parse_json(text, 0, document, root) ? std::nullopt : std::optional(edit::json_text(*root));
}

// Such as 1.000 and 12,500.
bool may_have_thousands(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    const std::size_t mark = text.find_first_of(".,");
    return mark >= 1 && mark <= 3 && text.size() == mark + 4 && text.front() != '0' &&
           std::count_if(text.begin(), text.end(), is_digit) + 1 == std::ssize(text);
}

std::pair<std::string_view, std::string_view> ends_of_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos)
        return {text, {}};
    return {trimmed(text.substr(0, dots)), trimmed(text.substr(dots + 2))};
}

std::optional<std::string> json_of_numbers(std::string_view text, char separator) {
    if (const auto number = number_of_cell(text, separator))
        return number_text(*number);
    const auto [first, second] = ends_of_range(text);
    const auto low = number_of_cell(first, separator);
    const auto high = number_of_cell(second, separator);
    return low && high ? std::optional(fmt::format("[{}, {}]", number_text(*low), number_text(*high))) : std::nullopt;
}

// Why a cell that a person would take for a number is none, and the fix. Empty for any other.
std::pair<std::string, std::string> doubt_about(std::string_view text, char separator) {
    const auto [first, second] = ends_of_range(text);
    for (const std::string_view number : {first, second}) {
        if (may_have_thousands(number) && !number_of_cell(number, separator))
            return {fmt::format("{} could have thousands or decimals", in_quotes(number)),
                    "Write thousands with no separator, and three decimals with a 0 after them."};
    }
    if (json_of_numbers(text, ';'))
        return {fmt::format("{} has a decimal comma, in a table whose cells are parted by commas", in_quotes(text)),
                "Write it with a point, or save the table with semicolons."};
    return {};
}

// A reader with another locale must not take its decimals for thousands.
std::string number_cell(const Node& number) {
    const std::string text = number_text(number.number);
    return may_have_thousands(text) ? text + "0" : text;
}

// For the values that need no quotes: numbers, ranges and truths.
std::optional<std::string> bare_cell(const Node& value, const Column& column) {
    const auto is_amount = [](const edit::Member& end) {
        return end.value->is(Node::Kind::number) && end.value->number >= 0;
    };
    if (value.is(Node::Kind::number) && column.key->type != edit::Type::any)
        return number_cell(value);
    if (value.is(Node::Kind::boolean))
        return edit::json_text(value);
    if (value.is(Node::Kind::list) && value.members.size() == 2 && column.key->type == edit::Type::value &&
        std::all_of(value.members.begin(), value.members.end(), is_amount))
        return fmt::format("{}..{}", number_cell(*value.members[0].value), number_cell(*value.members[1].value));
    return {};
}

} // namespace

std::optional<double> number_of_cell(std::string_view text, char separator) {
    std::string number(text);
    if (separator != ',') {
        if (may_have_thousands(text))
            return {};
        std::replace(number.begin(), number.end(), ',', '.');
    }
    // JSON has no number such as .5 or 01.
    number.erase(0, number.find_first_not_of('0'));
    if (!text.empty() && (number.empty() || (!is_digit(number.front()) && number.front() != '-')))
        number.insert(0, text.starts_with('0') || number.starts_with('.') ? "0" : "");
    const bool is_plain = number.find_first_not_of("0123456789.eE+-") == std::string::npos;
    return is_plain && !(text.starts_with('0') && number.starts_with('-')) ? edit::parse_number(number) : std::nullopt;
}

std::optional<std::string> json_of_cell(const Cell& cell, const Column& column, char separator, Faults& faults) {
    const std::string_view text = without_guard(cell.text);
    const auto refuse = [&](std::string_view message, std::string fix) {
        faults.add(Code::bad_value, cell.place, message, std::move(fix));
        return std::nullopt;
    };
    const bool is_free_text = column.key->name == "notes" || column.key->type == edit::Type::any;
    if (is_meant_as_json(text, column)) {
        if (auto json = compact_json(text))
            return json;
        if (!is_free_text && !text.starts_with('"'))
            return refuse(fmt::format("{} is not whole JSON", in_quotes(text)),
                          R"(A list is written like ["Rat", "Ogre"], and an object like {"Rat": 3, "Ogre": 1}.)");
    }
    if (!is_free_text && text.find_first_of("\r\n") != std::string_view::npos)
        return refuse("this cell goes over several lines", "If it should not, close its quote.");
    if (text.starts_with("#REF!") || text.starts_with("#N/A") || text.starts_with("#NAME?") ||
        text.starts_with("#VALUE!") || text.starts_with("#DIV/0!")) {
        if (text.size() == cell.text.size())
            return refuse(fmt::format("its formula has failed with {}", in_quotes(text)), "Mend it in the sheet.");
    }
    if (holds_text(column))
        return column.key->form == Form::list ? fmt::format("[{}]", edit::json_string(text)) : edit::json_string(text);
    if (auto json = json_of_numbers(text, separator))
        return json;
    // A German spreadsheet saves these in its own words.
    if (same_word(text, "true") || same_word(text, "wahr"))
        return "true";
    if (same_word(text, "false") || same_word(text, "falsch"))
        return "false";
    if (auto [doubt, fix] = doubt_about(text, separator); !doubt.empty() && !is_free_text)
        return refuse(doubt, std::move(fix));
    return edit::json_string(text);
}

std::string text_of_json(const Node& value, const Column& column) {
    if (auto bare = bare_cell(value, column))
        return std::move(*bare);
    const std::string_view text = value.text;
    const bool is_plain = value.is(Node::Kind::text) && column.key->type != edit::Type::any && !text.empty() &&
                          trimmed(text) == text && printable(text) == text && !is_meant_as_json(text, column);
    return is_plain ? std::string(text) : edit::json_text(value);
}

std::string cell_of_json(const Node& value, const Column& column) {
    auto bare = bare_cell(value, column);
    return bare ? std::move(*bare) : text_cell(text_of_json(value, column));
}

} // namespace spawnwell::exchange
