#include "spawnwell/chapter/edit/output_file.hpp"

#include "spawnwell/chapter/detail/text.hpp"

#include <cerrno>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace spawnwell::edit {

namespace fs = std::filesystem;

constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;

OutputFile::OutputFile(const fs::path& path) : path_(path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (path.empty() || (fs::exists(status) && !fs::is_regular_file(status))) {
        stream_ = std::fopen(path.string().c_str(), "wb");
    } else {
        // Through a link, it is the file behind it that is replaced.
        if (fs::is_symlink(path, ignored) && fs::exists(status))
            path_ = fs::canonical(path);
        // A rename would replace even a file that was made read-only, as version control does to those not checked out.
        if (fs::exists(status) && (status.permissions() & any_write) == fs::perms::none)
            fail(EACCES);
        errno = EEXIST;
        for (int attempt = 0; stream_ == nullptr && errno == EEXIST; ++attempt) {
            temporary_ =
                path_.parent_path() /
                detail::path_from_text(detail::join(".", detail::path_text(path_.filename()), ".", attempt, ".part"));
            stream_ = std::fopen(temporary_.string().c_str(), "wbx");
        }
    }
    if (stream_ == nullptr)
        fail(errno);
    if (fs::is_regular_file(status))
        fs::permissions(temporary_, status.permissions(), ignored);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr)
        std::fclose(stream_);
    std::error_code ignored;
    if (!temporary_.empty())
        fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size())
        fail(errno);
}

void OutputFile::commit() {
    if (std::fflush(stream_) != 0)
        fail(errno);
#ifndef _WIN32
    // The bytes must be on the disk before the name points to them.
    if (!temporary_.empty() && fsync(fileno(stream_)) != 0 && errno != EINVAL)
        fail(errno);
#endif
    if (std::fclose(std::exchange(stream_, nullptr)) != 0)
        fail(errno);
    if (temporary_.empty())
        return;
    std::error_code error;
    fs::rename(temporary_, path_, error);
    if (error)
        fail(error.value());
    temporary_.clear();
}

void OutputFile::fail(int error) const {
    throw std::system_error(error, std::generic_category(), "cannot write \"" + detail::path_text(path_) + "\"");
}

} // namespace spawnwell::edit
