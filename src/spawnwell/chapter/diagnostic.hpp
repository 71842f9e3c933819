#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace spawnwell {

enum class Severity : std::uint8_t { error, warning };

enum class Code : std::uint8_t {
    unreadable,
    syntax,
    unknown_key,
    duplicate_key,
    missing_key,
    conflicting_keys,
    bad_value,
    over_limit,
    newer_version,
    unknown_prefab,
    unknown_spawner,
    unknown_point,
    unknown_variable,
    unknown_signal,
    include_cycle,
    extends_cycle,
    child_cycle,
    wait_cycle,
    waits_on_endless,
    never_fits,
    endless_flood,
    wave_without_goal,
    pool_too_small,
    unknown_stat,
    cut_short,
    unreachable,
    may_stall,
    ends_early,
    shared_chapter,
    not_a_chapter,
    /// Only a running Scheduler gives these three.
    option_ignored,
    shared_pool,
    monsters_lost,
    unknown_trait,
    dies_on_lane,
    /// Only `spawnwell import` gives this one.
    passed_over,
    /// Only a reload or a restore gives this one.
    unmatched,
    /// Only `spawnwell import` gives this one.
    would_lose,
    invented_stat,
};

/// Where something stands in a chapter's files. A chapter built in code leaves it as it is.
struct Place {
    std::uint32_t file = UINT32_MAX;
    std::uint32_t offset = 0;

    constexpr explicit operator bool() const { return file != UINT32_MAX; }
};

struct Diagnostic {
    Severity severity = Severity::error;
    Code code = Code::syntax;
    std::string file;
    /// Both count from 1, the column in code points. They are 0 where there is no file.
    std::size_t line = 0;
    std::size_t column = 0;
    std::string message;
    /// Empty where no fix is known.
    std::string fix;
    /// The line at fault, shortened if it is long, and the bytes of it that stand before the fault.
    std::string excerpt;
    std::size_t excerpt_offset = 0;
    /// The key that is missing, or the earlier of two keys that conflict. Empty for any other finding.
    std::string key = {};
};

/// Such as "unknown-prefab".
std::string_view name_of(Code code);
std::string_view name_of(Severity severity);

/// `file:line:column: error: message [code]`, the line with a caret, and the fix. It ends with a line break.
std::string to_string(const Diagnostic& diagnostic, bool colour = false);

bool has_errors(std::span<const Diagnostic> diagnostics);

} // namespace spawnwell
