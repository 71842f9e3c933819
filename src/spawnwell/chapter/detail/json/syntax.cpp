#include "spawnwell/chapter/detail/json/syntax.hpp"

#include "spawnwell/chapter/units.hpp"
#include "spawnwell/detail/text.hpp"

#include <algorithm>

namespace spawnwell::detail {

namespace {

constexpr std::string_view spaces = " \t\r\n";

std::size_t skip_spaces(std::string_view text, std::size_t offset) {
    return std::min(text.find_first_not_of(spaces, offset), text.size());
}

// The closing quote, or the line break or end of the text that comes first.
std::size_t string_end(std::string_view text, std::size_t quote) {
    std::size_t offset = quote + 1;
    for (; offset < text.size() && text[offset] != '"' && text[offset] != '\n' && text[offset] != '\r'; ++offset)
        offset += text[offset] == '\\' ? 1U : 0U;
    return std::min(offset, text.size());
}

Fault syntax(std::size_t offset, std::string message, std::string fix = {}) {
    return {Code::syntax, offset, std::move(message), std::move(fix)};
}

std::optional<Fault> explain_character(std::string_view text, std::size_t at) {
    std::size_t next = at;
    const char32_t code = next_code_point(text, next);
    if (text.substr(at).starts_with("```"))
        return syntax(at, "this is a Markdown code fence, not JSON", "Remove the lines that begin with ```.");
    if (code == '\'' || code == '`')
        return syntax(at, "text needs double quotes, not single ones", "Write \" at both ends.");
    if (code >= 0x2018 && code <= 0x201F)
        return syntax(at, "this is a curly quote, as word processors make", "Type a straight \" in its place.");
    if (code == 0xA0 || code == 0x3000 || code == 0xFEFF || code == 0x202F || (code >= 0x2000 && code <= 0x200F))
        return syntax(at, "this is a special or invisible space, which JSON does not know", "Type a plain space.");
    if (code >= 0xFF01 && code <= 0xFF5E) {
        return syntax(at, "this is a full-width character",
                      join("Type a plain ", std::string(1, static_cast<char>(code - 0xFEE0)), " in its place."));
    }
    if (code == 0x2212 || code == 0x2013 || code == 0x2014)
        return syntax(at, "this is a dash, not a minus", "Type a plain - in its place.");
    if (code == '#')
        return syntax(at, "a comment starts with //, not with #");
    if (text.substr(at).starts_with("<<<<<<<") || text.substr(at).starts_with("======="))
        return syntax(at, "the file has a merge conflict that was not resolved");
    return {};
}

Fault explain_string(std::string_view text, std::size_t quote, std::size_t reached) {
    const std::size_t end = string_end(text, quote);
    const std::size_t curly = text.substr(0, end).find("\u201D", quote);
    if (end == text.size() || text[end] != '"') {
        if (curly != std::string_view::npos)
            return *explain_character(text, curly);
        return syntax(quote, "this text has no closing quote on its line");
    }
    const std::size_t at = std::clamp(reached - 1, quote, end);
    if (static_cast<unsigned char>(text[at]) < 0x20)
        return syntax(at, "text cannot hold a tab or another control character", "Write \\t for a tab.");
    return syntax(std::min(text.rfind('\\', at), at), "this backslash starts no escape that JSON knows",
                  "Write \\\\ for a backslash, or / in a path.");
}

std::string_view word_at(std::string_view text, std::size_t at) {
    return text.substr(at, text.find_first_of(" \t\r\n,:[]{}\"", at + 1) - at);
}

Fault explain_value(std::string_view text, std::size_t at, std::size_t reached) {
    if (text[at] == '"')
        return explain_string(text, at, reached);
    if (std::string_view(",:]}").find(text[at]) != std::string_view::npos)
        return syntax(at, join("a value is missing before this ", in_quotes(text.substr(at, 1))));
    const std::string_view word = word_at(text, at);
    if (is_digit(text[at]) || text[at] == '-' || text[at] == '+' || text[at] == '.') {
        return syntax(at, join(in_quotes(word), " is not a number that can be read"),
                      "Write plain digits, such as 5, -2 or 0.5, with no unit.");
    }
    const bool is_literal = same_word(word, "true") || same_word(word, "false") || same_word(word, "null");
    return syntax(at, join(in_quotes(word), " is not a value"),
                  is_literal ? "Write it in small letters." : "Put text in double quotes.");
}

// A value is complete at `end`, and what stands at `at` is no comma.
Fault explain_after_value(std::string_view text, std::size_t end, std::size_t at, char closer) {
    if (at == end && is_digit(text[end - 1]) && std::string_view("\":]}[{").find(text[at]) == std::string_view::npos)
        return explain_value(text, text.find_last_of(" \t\r\n,:[", end - 1) + 1, at);
    if (text[at] == ']' || text[at] == '}') {
        return syntax(at, join("this closes nothing: ", closer == '}' ? "an object" : "a list", " is still open"),
                      join("Write ", std::string(1, closer), " first."));
    }
    if (text[at] == ':' && closer == ']')
        return syntax(at, "a key cannot stand in a list", "Close the list with ] before it, or put the key in { }.");
    if (text[at] == ';')
        return syntax(at, "values are parted by commas, not by semicolons");
    return syntax(at, "a comma is missing before this", "Put a comma after the value that comes before it.");
}

} // namespace

std::optional<Fault> blank_out(std::string& text) {
    std::size_t comma = std::string::npos;
    char previous = 0;
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r')
            continue;
        if (letter == '/' && (text[i + 1] == '/' || text[i + 1] == '*')) {
            const bool is_block = text[i + 1] == '*';
            const std::size_t found = is_block ? text.find("*/", i + 2) : text.find_first_of("\r\n", i);
            if (is_block && found == std::string::npos)
                return syntax(i, "this comment is never closed", "End it with */.");
            const std::size_t end = is_block ? found + 2 : std::min(found, text.size());
            std::fill(text.data() + i, text.data() + end, ' ');
            i = end - 1;
            continue;
        }
        if (letter == '"') {
            i = string_end(text, i);
        } else if (letter == ']' || letter == '}') {
            --depth;
            if (comma != std::string::npos)
                text[comma] = ' ';
        } else if ((letter == '[' || letter == '{') && ++depth > limits::nesting) {
            return Fault{Code::over_limit, i,
                         join("lists and objects may be nested ", limits::nesting, " deep at most")};
        }
        const bool follows_value = previous != '[' && previous != '{' && previous != ',' && previous != ':';
        comma = letter == ',' && follows_value ? i : std::string::npos;
        previous = letter;
    }
    return {};
}

std::size_t next_token(std::string_view text, std::size_t offset) {
    while (offset < text.size()) {
        const char letter = text[offset];
        if (letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r')
            ++offset;
        else if (letter != '/')
            break;
        else if (text.substr(offset).starts_with("/*"))
            offset = std::min(text.find("*/", offset + 2), text.size() - 2) + 2;
        else
            offset = std::min(text.find_first_of("\r\n", offset), text.size());
    }
    return offset;
}

void append_compact(std::string& json, std::string_view source) {
    json.reserve(json.size() + source.size());
    for (std::size_t at = 0; (at = next_token(source, at)) < source.size(); ++at) {
        if (source[at] == '"') {
            const std::size_t quote = std::exchange(at, string_end(source, at));
            json += source.substr(quote, at - quote);
        } else if ((source[at] == ']' || source[at] == '}') && json.back() == ',') {
            json.pop_back();
        }
        json += source[at];
    }
}

Fault explain_syntax(std::string_view text, const SyntaxContext& context) {
    std::size_t at = skip_spaces(text, context.accepted);
    const bool in_object = context.open && text[*context.open] == '{';
    const bool is_first = !context.open || context.accepted == *context.open + 1;
    const bool parted = !is_first && at < text.size() && text[at] == (context.after_key ? ':' : ',');
    const std::size_t separator = at;
    if (parted)
        at = skip_spaces(text, at + 1);

    if (at == text.size()) {
        if (!context.open)
            return syntax(0, "the file is empty", "A chapter is an object: { \"prefabs\": ..., \"spawners\": ... }.");
        return syntax(*context.open, join("the file ends before this ", in_object ? "{" : "[", " is closed"),
                      join("Add the missing ", in_object ? "}" : "]", ", or see whether the file was cut short."));
    }
    if (auto fault = explain_character(text, at))
        return *fault;
    if (!context.open && context.accepted > 0)
        return syntax(at, "there is more text after the end of the chapter", "Look for a } too many before it.");
    if (!is_first && !parted) {
        if (context.after_key)
            return syntax(at, "a colon is missing after the key before this");
        return explain_after_value(text, context.accepted, at, in_object ? '}' : ']');
    }
    if (!in_object || context.after_key || text[at] == '"')
        return explain_value(text, at, context.reached);
    if (parted && at == separator + 1 && is_digit(text[at]) && is_digit(text[separator - 1]))
        return syntax(separator, "a number cannot hold a comma",
                      "Write 1.5 for one and a half, and 1000 for a thousand.");
    if (text[at] == ',')
        return syntax(at, "there is a comma too many");
    if (text[at] == '{' || text[at] == '[' || text[at] == ']')
        return syntax(at, "a key is expected here, because an object is still open", "Look for a missing } before it.");
    return syntax(at, join("the key ", in_quotes(word_at(text, at)), " needs double quotes"));
}

} // namespace spawnwell::detail
