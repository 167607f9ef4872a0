#pragma once

#include <filesystem>
#include <string_view>

namespace verdure {

/// The sole right, among threads and processes, to replace a file. The lock is on its folder, so a kill
/// leaves none behind. Failures are std::system_error.
class DurableFile {
public:
    explicit DurableFile(std::filesystem::path path);

    /// On return the bytes are on the disk. A kill at any moment leaves the old ones or the new.
    void replace(std::string_view bytes) const;

private:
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

    std::filesystem::path path_;
    Descriptor folder_;
};

}  // namespace verdure
