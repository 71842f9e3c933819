#pragma once

#include "spawnwell/chapter/detail/chapter_load.hpp"
#include "spawnwell/chapter/detail/json/parse.hpp"
#include "spawnwell/chapter/detail/json/syntax.hpp"

// The reader's files, nodes and table of keys.

namespace spawnwell::edit {

using detail::ChapterLoad;
using detail::common_keys;
using detail::decode;
using detail::disk_access;
using detail::Document;
using detail::encode;
using detail::Fault;
using detail::FileAccess;
using detail::find_key;
using detail::Form;
using detail::help_of;
using detail::json_files;
using detail::json_text;
using detail::Key;
using detail::Member;
using detail::Names;
using detail::next_token;
using detail::Node;
using detail::parse_json;
using detail::parse_number;
using detail::read_bytes;
using detail::Report;
using detail::Rule;
using detail::section_of;
using detail::Source;
using detail::Sources;
using detail::Type;
using detail::with_file;
using detail::words_of;

} // namespace spawnwell::edit
