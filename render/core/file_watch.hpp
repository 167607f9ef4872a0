#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace verdure {

/// A file was changed by someone else while it was being read. The same work may succeed later.
class ChangedFileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// This differs after any change to a file, and costs one system call.
std::string changeStampOf(const std::filesystem::path& file);

/// Knows whether any of some local files has changed since it was made. It is safe across threads.
class FileWatch {
public:
    explicit FileWatch(std::vector<std::string> files);

    bool hasChanged() const;

    /// Call this after reading from the files, so that what is half old and half new is never used. It throws
    /// ChangedFileError. So that it stays cheap, a thousand files are looked at only 20 times a second.
    void expectUnchanged() const;

private:
    using Clock = std::chrono::steady_clock;
    const std::string* firstChanged() const;

    std::vector<std::string> files_;
    std::vector<std::string> stamps_;
    mutable std::atomic<Clock::time_point> nextLook_{};
};

}  // namespace verdure
