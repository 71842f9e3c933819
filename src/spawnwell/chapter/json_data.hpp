#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace spawnwell {

/// Reads values out of the JSON text of a `data`, as in `JsonData(turn.data)["music"]["volume"].number(1)`.
/// It is a view of that text, and searches it at each step. A value that is missing or of another kind gives the
/// fallback.
class JsonData {
public:
    JsonData() = default;
    explicit JsonData(std::string_view json);

    /// An object's member, or a list's element.
    JsonData operator[](std::string_view key) const;
    JsonData operator[](std::size_t index) const;
    /// False if it is missing.
    explicit operator bool() const { return !json_.empty(); }

    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] bool flag(bool fallback = false) const;
    /// Only this can allocate. `copy_text` does not, if `text` has the capacity; it gives false if there is no text.
    [[nodiscard]] std::string text(std::string_view fallback = {}) const;
    bool copy_text(std::string& text) const;

private:
    std::string_view json_;
};

} // namespace spawnwell
