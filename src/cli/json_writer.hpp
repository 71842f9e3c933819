#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace spawnwell::cli {

// Writes JSON as it goes. A run can have millions of events and turns, too many to build a tree of first.
class JsonWriter {
public:
    JsonWriter& begin_object() { return open('{'); }
    JsonWriter& begin_list() { return open('['); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& end_list() { return close(']'); }
    JsonWriter& key(std::string_view name);

    JsonWriter& value(std::string_view text);
    JsonWriter& value(double number);
    template <std::integral Number>
    JsonWriter& value(Number number) {
        if constexpr (std::same_as<Number, bool>)
            return raw(number ? "true" : "false");
        else
            return raw(std::to_string(number));
    }
    template <class T>
    JsonWriter& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : raw("null");
    }

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    // Gives what has been written, with a line break, and starts anew.
    std::string take_line();

private:
    JsonWriter& raw(std::string_view text);
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);

    std::string text_;
    bool needs_comma_ = false;
};

} // namespace spawnwell::cli
