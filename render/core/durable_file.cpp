#include "render/core/durable_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <tuple>

namespace verdure {
namespace {

template <typename Result>
Result checked(Result result, const std::filesystem::path& path) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    return result;
}

/// Unlike `canonical`, it also follows a link to a file that does not exist yet.
std::filesystem::path throughLinks(const std::filesystem::path& link) {
    constexpr int kMostLinks = 40;  // As Linux allows.
    std::filesystem::path path = std::filesystem::absolute(link);
    for (int count = 0; std::filesystem::is_symlink(path); ++count) {
        if (count == kMostLinks) throw std::system_error(ELOOP, std::generic_category(), link.string());
        path = path.parent_path() / std::filesystem::read_symlink(path);
    }
    return path;
}

void writeLike(const std::filesystem::path& model, const std::filesystem::path& path,
               std::string_view bytes) {
    const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
    if (struct stat old{}; stat(model.c_str(), &old) == 0) {
        // Only root may give a file away, but any member of its group may keep that.
        std::ignore = fchown(file.number(), old.st_uid, old.st_gid) == 0 ||
                      fchown(file.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
        std::ignore = fchmod(file.number(), old.st_mode & ALLPERMS);  // Some file systems have no modes.
    }
    while (!bytes.empty())
        bytes.remove_prefix(checked(write(file.number(), bytes.data(), bytes.size()), path));
    checked(fsync(file.number()), path);
}

}  // namespace

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : number_(checked(open(path.c_str(), flags | O_CLOEXEC, 0666), path)) {}

Descriptor::~Descriptor() {
    close(number_);
}

DurableFile::DurableFile(const std::filesystem::path& path)
    : path_(throughLinks(path)), folder_(path_.parent_path(), O_RDONLY | O_DIRECTORY) {
    checked(flock(folder_.number(), LOCK_EX), path_);
}

void DurableFile::replace(std::string_view bytes) const {
    const std::filesystem::path partial = path_.string() + ".partial";
    unlink(partial.c_str());  // A kill may have left one.
    try {
        writeLike(path_, partial, bytes);
        std::filesystem::rename(partial, path_);
    } catch (const std::system_error&) {
        unlink(partial.c_str());
        throw;
    }
    checked(fsync(folder_.number()), path_);
}

/// The last holder removes the file as it lets go, so whoever waited for that file must open a new one.
LockFile::LockFile(std::filesystem::path path, Sharing sharing) : path_(std::move(path)) {
    struct stat locked {};
    struct stat named {};
    do {
        const int number = file_.emplace(path_, O_RDWR | O_CREAT).number();
        checked(flock(number, sharing == Sharing::Alone ? LOCK_EX : LOCK_SH), path_);
        checked(fstat(number, &locked), path_);
    } while (stat(path_.c_str(), &named) != 0 || named.st_ino != locked.st_ino);
}

LockFile::~LockFile() {
    const bool isLastHolder = flock(file_.value().number(), LOCK_EX | LOCK_NB) == 0;
    if (isLastHolder) unlink(path_.c_str());
}

}  // namespace verdure
