#include "server/service/upload_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "render/core/upload_paths.hpp"

namespace verdure::service {
namespace {

namespace fs = std::filesystem;

constexpr size_t kRandomLetters = 16;

void flushFile(const fs::path& path) {
    if (fsync(Descriptor(path, O_RDONLY).number()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace

std::unique_ptr<FolderLease> FolderLease::of(const fs::path& folder) try {
    std::unique_ptr<FolderLease> lease(new FolderLease(folder));
    if (flock(lease->folder_.number(), LOCK_SH) != 0)
        throw std::system_error(errno, std::generic_category(), folder);
    return fs::exists(folder) ? std::move(lease) : nullptr;
} catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return nullptr;
    throw;
}

UploadFolder::UploadFolder(const fs::path& parent, const std::string& stem, fs::perms permissions) {
    // Another server may clear the folder away in the moment before it is leased.
    for (std::random_device random; !lease_; lease_ = FolderLease::of(path_)) {
        path_ = parent / fmt::format("{}.{:08x}{:08x}{}", stem, random(), random(), kUploadSuffix);
        if (mkdir(path_.c_str(), static_cast<mode_t>(permissions)) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot make " + path_.string());
    }
}

UploadFolder::~UploadFolder() {
    if (std::error_code ignored; !isKept_) fs::remove_all(path_, ignored);
}

void UploadFolder::flush() const {
    for (const fs::path& path : fs::recursive_directory_iterator(path_)) flushFile(path);
    flushFile(path_);
}

std::string stemOfUploadFolder(const fs::path& folder) {
    const bool isOurs = folder.extension() == kUploadSuffix &&
                        folder.stem().extension().native().size() == 1 + kRandomLetters;
    return isOurs ? folder.stem().stem() : "";
}

void forEachIdleUploadFolder(const fs::path& parent, const std::function<void(const fs::path&)>& visit) {
    for (const fs::path& path : fs::directory_iterator(parent)) {
        if (stemOfUploadFolder(path).empty()) continue;
        std::optional<Descriptor> folder;
        try {
            folder.emplace(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
        } catch (const std::system_error&) {
            continue;  // It has just gone, or is another user's.
        }
        if (flock(folder->number(), LOCK_EX | LOCK_NB) == 0) visit(path);
    }
}

}  // namespace verdure::service
