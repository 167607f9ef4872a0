#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace verdure {

/// Throws InputError, naming the file, if it cannot be read or is longer than `maxBytes`.
std::string readFile(const std::filesystem::path& path, size_t maxBytes);
/// Makes the same checks for a file that will be read in chunks, and returns its size.
size_t expectReadable(const std::filesystem::path& path, size_t maxBytes);

/// The file appears whole or not at all. Throws InputError, naming it, if it cannot be written.
void writeFileWhole(const std::filesystem::path& path, std::string_view bytes);

/// A file that is written in chunks, and appears whole or not at all. Failures are InputErrors that name it.
class GrowingFile {
public:
    explicit GrowingFile(std::filesystem::path path);
    /// Removes what was not finished.
    ~GrowingFile();
    GrowingFile(const GrowingFile&) = delete;
    GrowingFile& operator=(const GrowingFile&) = delete;

    void add(std::string_view bytes);
    /// Adds all that another has been given.
    void add(GrowingFile& other);
    void finish();

private:
    void expectWritten() const;

    std::filesystem::path path_;
    std::filesystem::path partial_;
    std::fstream stream_;
};

/// Makes the folders above it too. Throws InputError if that fails.
const std::filesystem::path& madeFolder(const std::filesystem::path& folder);

/// Throws InputError if the folder that would hold a file is missing: better before long work than after.
void expectFolderFor(const std::filesystem::path& file);

}  // namespace verdure
