#pragma once

#include "spawnwell/detail/text.hpp"

// Text as the library treats it: quoting, terminals, UTF-8 and paths.

namespace spawnwell {

using detail::append_json_string;
using detail::display_width;
using detail::in_quotes;
using detail::is_digit;
using detail::Nearest;
using detail::next_code_point;
using detail::number_text;
using detail::path_from_text;
using detail::path_text;
using detail::printable;
using detail::same_word;
using detail::to_lower;

} // namespace spawnwell
