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

std::string readFile(const std::filesystem::path& path, size_t maxBytes) {
    noteInputFile(path);
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw InputError(fmt::format("{}: cannot read it: {}", path.string(), error.message()));
    if (size > maxBytes) {
        throw InputError(
            fmt::format("{}: it is {} bytes long, and the limit is {}", path.string(), size, maxBytes));
    }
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

void expectFolderFor(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!file.has_parent_path() || std::filesystem::is_directory(file.parent_path(), ignored)) return;
    throw InputError(fmt::format("{}: cannot write it: there is no such folder", file.string()));
}

}  // namespace verdure
