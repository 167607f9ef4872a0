#include "render/core/file_watch.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace verdure {

std::string changeStampOf(const std::filesystem::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return "none";
    return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
}

FileWatch::FileWatch(std::vector<std::string> files) : files_(std::move(files)) {
    for (const std::string& file : files_) stamps_.push_back(changeStampOf(file));
}

bool FileWatch::hasChanged() const {
    return firstChanged() != nullptr;
}

void FileWatch::expectUnchanged() const {
    constexpr size_t kFewFiles = 10;
    constexpr std::chrono::microseconds kPausePerFile{50};
    if (files_.size() > kFewFiles && Clock::now() < nextLook_.load()) return;
    if (const std::string* file = firstChanged())
        throw ChangedFileError(fmt::format("{} changed while it was being read; try again",
                                           std::filesystem::path(*file).filename().string()));
    nextLook_ = Clock::now() + static_cast<int64_t>(files_.size()) * kPausePerFile;
}

const std::string* FileWatch::firstChanged() const {
    for (size_t index = 0; index < files_.size(); ++index) {
        if (changeStampOf(files_[index]) != stamps_[index]) return &files_[index];
    }
    return nullptr;
}

}  // namespace verdure
