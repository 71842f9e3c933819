#pragma once

#include "spawnwell/chapter/detail/json/document.hpp"

namespace spawnwell::detail {

// Reads JSON with comments and trailing commas. The text must outlive the nodes.
std::optional<Fault> parse_json(std::string_view text, std::uint32_t file, Document& document, Node*& root);

// The number in a text such as "10" or "1e1", whatever the locale.
std::optional<double> parse_number(std::string_view text);

} // namespace spawnwell::detail
