#pragma once

#include "tools/edit/draft.hpp"
#include "tools/edit/edit_lock.hpp"
#include "tools/edit/output_file.hpp"

#include <atomic>

namespace spawnwell::cli {

// From here on, a closed pipe or a limit on a file's size is an error with a message, and Ctrl-C tidies up.
void handle_signals();

// While it lives, the first Ctrl-C only sets `flag`, so that a run can give its report.
class GentleInterrupt {
public:
    GentleInterrupt();
    GentleInterrupt(const GentleInterrupt&) = delete;
    GentleInterrupt& operator=(const GentleInterrupt&) = delete;
    ~GentleInterrupt();

    [[nodiscard]] static const std::atomic<bool>& flag();
    // Ends the program as Ctrl-C would have.
    [[noreturn]] static void finish();
};

// An output file that leaves nothing behind when the program is interrupted.
class SavedFile : public edit::OutputFile {
public:
    explicit SavedFile(const std::filesystem::path& path);
    ~SavedFile();

private:
    std::size_t slot_ = 0;
};

void save(const std::filesystem::path& path, std::string_view bytes);

// Prints the errors of an edited chapter, in the form that was asked for, and says that the file stays as it was.
// False if there is none.
bool refuse_if_errors(const edit::Draft& draft, bool json);

} // namespace spawnwell::cli
