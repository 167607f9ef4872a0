// Whoever uses a folder holds a shared lock on it, and whoever removes one holds the exclusive lock.
#include "render/places/place_cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/bake/bake_cache.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUnfinished = ".partial";

/// Returns null if the folder is gone, or if the lock was not to be waited for and someone has it.
std::shared_ptr<const Descriptor> locked(const fs::path& folder, int operation) try {
    auto descriptor = std::make_shared<const Descriptor>(folder, O_RDONLY | O_DIRECTORY);
    struct stat held {};
    struct stat named {};
    const bool isThere = flock(descriptor->number(), operation) == 0 &&
                         fstat(descriptor->number(), &held) == 0 && stat(folder.c_str(), &named) == 0 &&
                         named.st_ino == held.st_ino;
    return isThere ? descriptor : nullptr;
} catch (const std::system_error&) {
    return nullptr;
}

uintmax_t bytesIn(const fs::path& folder) {
    uintmax_t bytes = 0;
    std::error_code error;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
        if (const uintmax_t size = file.file_size(error); !error) bytes += size;
    }
    return bytes;
}

/// It loses its name first, so that a kill leaves no half of it to be found.
void removeUnlessHeld(const fs::path& folder) {
    const std::shared_ptr<const Descriptor> lock = locked(folder, LOCK_EX | LOCK_NB);
    if (!lock) return;
    const fs::path doomed = fs::path(folder) += ".evicted";
    std::error_code ignored;
    fs::rename(folder, doomed, ignored);
    fs::remove_all(doomed, ignored);
}

/// Without this, a loss of power could leave a folder that has its name but not its bytes.
void flushFilesIn(const fs::path& folder) {
    for (const fs::path& file : fs::directory_iterator(folder)) {
        if (fsync(Descriptor(file, O_RDONLY).number()) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
    }
}

}  // namespace

PlaceCache::PlaceCache(uintmax_t budgetBytes)
    : folder_(BakeCache::defaultFolder().parent_path() / "places"), budgetBytes_(budgetBytes) {
    std::error_code ignored;
    if (folder_.is_absolute()) fs::create_directories(folder_, ignored);
    if (folder_.is_absolute() && fs::is_directory(folder_, ignored)) return;
    throw std::runtime_error(fmt::format(
        "cannot keep places in '{}'; set XDG_CACHE_HOME to a writable folder's full path", folder_.string()));
}

std::optional<CachedFolder> PlaceCache::find(const std::string& name) const {
    CachedFolder found{folder_ / name, locked(folder_ / name, LOCK_SH)};
    if (!found.hold) return std::nullopt;
    futimens(found.hold->number(), nullptr);
    return found;
}

LockFile PlaceCache::lock(const std::string& name) const {
    return LockFile(folder_ / (name + ".lock"));
}

CachedFolder PlaceCache::add(const std::string& name,
                             const std::function<void(const fs::path&)>& fill) const {
    const fs::path unfinished = folder_ / (name + kUnfinished);
    fs::remove_all(unfinished);  // A kill may have left one.
    fs::create_directory(unfinished);
    CachedFolder added{folder_ / name, locked(unfinished, LOCK_SH)};
    try {
        fill(unfinished);
        flushFilesIn(unfinished);
        fs::rename(unfinished, added.path);
    } catch (...) {
        std::error_code ignored;
        fs::remove_all(unfinished, ignored);
        throw;
    }
    trim();
    return added;
}

void PlaceCache::trim() const {
    std::vector<std::pair<fs::file_time_type, fs::path>> folders;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
        if (entry.is_directory(ignored)) folders.emplace_back(entry.last_write_time(ignored), entry.path());
    }
    std::sort(folders.rbegin(), folders.rend());
    uintmax_t bytes = 0;
    for (const auto& [time, path] : folders) {
        const uintmax_t own = bytesIn(path);
        bytes += own;
        // An empty folder may have been made a moment ago, by someone who is about to hold it.
        if (bytes > budgetBytes_ && own > 0) removeUnlessHeld(path);
    }
}

}  // namespace verdure
