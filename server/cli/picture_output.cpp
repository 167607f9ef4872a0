#include "server/cli/picture_output.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/output/codec/picture.hpp"

namespace verdure::cli {
namespace {

FrameFormat plainFormatOf(const std::filesystem::path& path) {
    const std::optional<FrameFormat> format = frameFormatNamed(path.extension().string().erase(0, 1));
    if (format && isPlainPicture(*format)) return *format;
    throw InputError(fmt::format("{}: its name must end with .png, .jpg or .webp", path.string()));
}

}  // namespace

bool isPlainPicture(FrameFormat format) {
    return format == FrameFormat::Png || format == FrameFormat::Jpeg || format == FrameFormat::Webp;
}

PictureOutput::PictureOutput(std::filesystem::path path)
    : path_(std::move(path)), format_(plainFormatOf(path_)) {
    expectFolderFor(path_);
}

void PictureOutput::write(const Image& picture) const {
    if (format_ == FrameFormat::Png) return writeFileWhole(path_, encodePng(picture));
    writeFileWhole(path_, format_ == FrameFormat::Jpeg ? encodeJpeg(picture) : encodeWebp(picture));
}

}  // namespace verdure::cli
