#include "render/core/durable_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

namespace verdure {
namespace {

template <typename Result>
Result checked(Result result, const std::filesystem::path& path) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    return result;
}

}  // namespace

DurableFile::Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : number_(checked(open(path.c_str(), flags | O_CLOEXEC, 0666), path)) {}

DurableFile::Descriptor::~Descriptor() {
    close(number_);
}

DurableFile::DurableFile(std::filesystem::path path)
    : path_(std::move(path)),
      folder_(std::filesystem::absolute(path_).parent_path(), O_RDONLY | O_DIRECTORY) {
    checked(flock(folder_.number(), LOCK_EX), path_);
}

void DurableFile::replace(std::string_view bytes) const {
    const std::filesystem::path partial = path_.string() + ".partial";
    const Descriptor file(partial, O_WRONLY | O_CREAT | O_TRUNC);
    while (!bytes.empty())
        bytes.remove_prefix(checked(write(file.number(), bytes.data(), bytes.size()), partial));
    checked(fsync(file.number()), partial);
    std::filesystem::rename(partial, path_);
    checked(fsync(folder_.number()), path_);
}

}  // namespace verdure
