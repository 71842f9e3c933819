#pragma once

#include <filesystem>

namespace spawnwell::edit {

// Held from reading a file until it is saved again, so that two programs that edit it at once take turns.
// It waits for the other, and ends with its process. Where the file system has no locks, it does nothing.
class EditLock {
public:
    explicit EditLock(const std::filesystem::path& file);
    EditLock(const EditLock&) = delete;
    EditLock& operator=(const EditLock&) = delete;
    ~EditLock();

private:
    int descriptor_ = -1;
};

} // namespace spawnwell::edit
