// The folders that uploads lie in. Whoever uses one holds a shared lock on it. A kill lets go of that lock,
// so any server can tell which folders are left over.
#pragma once

#include <fcntl.h>

#include <functional>
#include <memory>

#include "render/core/durable_file.hpp"

namespace verdure::service {

/// Keeps a folder from being cleared away.
class FolderLease {
public:
    /// It is null if the folder has gone.
    static std::unique_ptr<FolderLease> of(const std::filesystem::path& folder);

private:
    explicit FolderLease(const std::filesystem::path& folder) : folder_(folder, O_RDONLY | O_DIRECTORY) {}

    Descriptor folder_;
};

/// A new folder, whose name starts with `stem` and a dot. It is removed again unless it is kept.
class UploadFolder {
public:
    UploadFolder(const std::filesystem::path& parent, const std::string& stem,
                 std::filesystem::perms permissions);
    ~UploadFolder();
    UploadFolder(const UploadFolder&) = delete;
    UploadFolder& operator=(const UploadFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Returns once all that it holds is on the disk.
    void flush() const;
    void keep() { isKept_ = true; }

private:
    std::filesystem::path path_;
    std::unique_ptr<FolderLease> lease_;
    bool isKept_ = false;
};

/// The `stem` that a folder was made with. It is empty for any other name.
std::string stemOfUploadFolder(const std::filesystem::path& folder);

/// Visits the folders of uploads that nobody uses. Nobody can start to use one during its visit.
void forEachIdleUploadFolder(const std::filesystem::path& parent,
                             const std::function<void(const std::filesystem::path&)>& visit);

}  // namespace verdure::service
