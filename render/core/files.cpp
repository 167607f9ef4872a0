#include "render/core/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "render/core/error.hpp"
#include "render/core/input_files.hpp"

namespace verdure {
namespace {

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

std::error_code writeInPlace(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream stream(path, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    return stream ? std::error_code() : lastSystemError();
}

std::error_code writeAndRename(const std::filesystem::path& path, std::string_view bytes) {
    const std::filesystem::path partial = fmt::format("{}.{}.partial", path.string(), gettid());
    std::error_code error = writeInPlace(partial, bytes);
    if (!error) std::filesystem::rename(partial, path, error);
    std::error_code ignored;
    if (error) std::filesystem::remove(partial, ignored);
    return error;
}

}  // namespace

size_t expectReadable(const std::filesystem::path& path, size_t maxBytes) {
    noteInputFile(path);
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw InputError(fmt::format("{}: cannot read it: {}", path.string(), error.message()));
    if (size > maxBytes) {
        throw InputError(
            fmt::format("{}: it is {} bytes long, and the limit is {}", path.string(), size, maxBytes));
    }
    return size;
}

std::string readFile(const std::filesystem::path& path, size_t maxBytes) {
    const size_t size = expectReadable(path, maxBytes);
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError(fmt::format("{}: cannot read it: {}", path.string(), lastSystemError().message()));
    }
    return bytes;
}

void writeFileWhole(const std::filesystem::path& path, std::string_view bytes) {
    // Renaming would put a plain file in the place of a pipe, a device or a link.
    std::error_code ignored;
    const std::error_code error =
        std::filesystem::is_other(path, ignored)
            ? writeInPlace(path, bytes)
            : writeAndRename(std::filesystem::weakly_canonical(path, ignored), bytes);
    if (error) throw InputError(fmt::format("{}: cannot write it: {}", path.string(), error.message()));
}

// The name of the partial file is fixed, so that a run which resumes after a kill takes it over.
GrowingFile::GrowingFile(std::filesystem::path path)
    : path_(std::move(path)),
      partial_(path_.string() + ".partial"),
      stream_(partial_, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary) {
    expectWritten();
}

GrowingFile::~GrowingFile() {
    std::error_code ignored;
    std::filesystem::remove(partial_, ignored);
}

void GrowingFile::add(std::string_view bytes) {
    stream_ << bytes;
    expectWritten();
}

void GrowingFile::add(GrowingFile& other) {
    if (other.stream_.tellp() > 0) stream_ << other.stream_.seekg(0).rdbuf();
    other.expectWritten();
    expectWritten();
}

void GrowingFile::finish() {
    stream_.close();
    if (stream_ && std::rename(partial_.c_str(), path_.c_str()) != 0) stream_.setstate(std::ios::failbit);
    expectWritten();
}

void GrowingFile::expectWritten() const {
    if (!stream_)
        throw InputError(fmt::format("{}: cannot write it: {}", path_.string(), lastSystemError().message()));
}

const std::filesystem::path& madeFolder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw InputError(fmt::format("{}: cannot make the folder: {}", folder.string(), error.message()));
    return folder;
}

void expectFolderFor(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!file.has_parent_path() || std::filesystem::is_directory(file.parent_path(), ignored)) return;
    throw InputError(fmt::format("{}: cannot write it: there is no such folder", file.string()));
}

}  // namespace verdure
