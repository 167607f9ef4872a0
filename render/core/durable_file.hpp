#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace verdure {

/// An open file or folder. Failures here and below are std::system_error.
class Descriptor {
public:
    Descriptor(const std::filesystem::path& path, int flags);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }

private:
    int number_;
};

/// The sole right, among threads and processes, to replace a file. The lock is on its folder, so a kill
/// leaves none behind. It holds up every other DurableFile there, so keep it only for a moment.
class DurableFile {
public:
    /// If the path is a symbolic link, the link stays and the file that it leads to is replaced.
    explicit DurableFile(const std::filesystem::path& path);

    /// On return the bytes are on the disk. A kill at any moment leaves the old ones or the new. The file
    /// keeps its permissions, and its owner if this process may set that.
    void replace(std::string_view bytes) const;

private:
    std::filesystem::path path_;
    Descriptor folder_;
};

/// A lock for long work, on a file that exists only while someone holds it or was killed holding it.
class LockFile {
public:
    enum class Sharing : uint8_t { Alone, WithOthersWhoShare };

    /// Waits for whoever holds it.
    explicit LockFile(std::filesystem::path path, Sharing sharing = Sharing::Alone);
    ~LockFile();
    LockFile(const LockFile&) = delete;
    LockFile& operator=(const LockFile&) = delete;

private:
    std::filesystem::path path_;
    std::optional<Descriptor> file_;
};

}  // namespace verdure
