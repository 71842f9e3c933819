#pragma once

#include "spawnwell/chapter/load.hpp"

#include <chrono>

namespace spawnwell {

/// Reads a chapter, and reads it again when its file or an include is saved, whether by rewrite or by rename.
/// It has no thread: call `poll` in each frame.
class ChapterWatcher {
public:
    /// The disk is looked at once in an `interval`. A change is read when it has stood still for one more.
    explicit ChapterWatcher(std::filesystem::path file,
                            std::chrono::milliseconds interval = std::chrono::milliseconds(150));

    /// True if the chapter was read again.
    bool poll();

    /// The newest reading. After a broken save it has diagnostics and no chapter.
    [[nodiscard]] const LoadResult& latest() const { return latest_; }

private:
    /// What can be known of a file without reading it.
    using Stamp = std::array<std::int64_t, 4>;

    struct Watched {
        std::filesystem::path path;
        Stamp stamp;
        std::size_t hash;
        /// It was read so soon after a save that another save could leave the same stamp.
        bool is_doubtful;
    };

    void read();
    static bool has_changed(Watched& file);

    std::filesystem::path file_;
    std::chrono::milliseconds interval_;
    std::chrono::steady_clock::time_point next_look_;
    std::vector<Watched> watched_;
    bool is_settling_ = false;
    LoadResult latest_;
};

} // namespace spawnwell
