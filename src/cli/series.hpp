#pragma once

#include "cli/saving.hpp"
#include "spawnwell/spawn/scheduler.hpp"

#include <map>

namespace spawnwell::cli {

// The file of `--csv`: a column for each pool of any chapter, and a row for each instant at which something changed.
class Series {
public:
    Series(const std::filesystem::path& path, std::span<const LoadResult> chapters);

    void start_chapter(const Chapter& chapter);
    void add(const Event& event, const Scheduler& scheduler);
    void end_chapter() { write_row(); }
    void commit() { file_.commit(); }

private:
    struct Column {
        // Empty in a chapter that has no such pool.
        std::optional<std::int64_t> level;
        std::int64_t highest_written = 0;
    };

    void write_row();

    SavedFile file_;
    std::map<std::string, Column, std::less<>> columns_;
    std::string chapter_;
    Time time_{};
    std::uint32_t wave_ = 0;
    std::int64_t alive_ = 0;
    bool has_changed_ = false;
};

} // namespace spawnwell::cli
