#pragma once

#include "cli/json_writer.hpp"
#include "spawnwell/chapter/diagnostic.hpp"

#include <cstdio>
#include <functional>
#include <vector>

namespace spawnwell::cli {

void print(std::string_view text, std::FILE* stream = stdout);

// Replaces the line of progress, if standard error is a terminal. An empty one removes it.
void print_progress(std::string_view line);

// Shows how many of a chapter's runs are done.
std::function<void(std::size_t, std::size_t)> progress_of_runs(std::string_view chapter);

// Throws if standard output could not take what was printed.
void finish_output();

// To standard error, and with `json` also as { "error": ... } to standard output.
void print_failure(const std::string& message, bool json);

// In colour if the stream is a terminal.
void print_diagnostics(std::span<const Diagnostic> diagnostics, std::FILE* stream);

// Adds the key "diagnostics".
void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics);

// Such as "1 chapter" and "2 chapters".
std::string count_of(std::size_t count, std::string_view noun);

// Columns that line up, whatever script the names are in.
class Table {
public:
    // A heading that ends with a space stands over text, to the left. The others stand over numbers.
    explicit Table(std::vector<std::string> headings) { add(std::move(headings)); }

    void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
    [[nodiscard]] std::string text() const;

private:
    std::vector<std::vector<std::string>> rows_;
};

} // namespace spawnwell::cli
