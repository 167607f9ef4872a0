#pragma once

#include <filesystem>

#include "render/output/frame_format.hpp"

namespace verdure::cli {

/// PNG, JPEG and WebP, which hold a plain picture and no more.
bool isPlainPicture(FrameFormat format);

/// A file for a picture that is no render, in the format of its extension.
class PictureOutput {
public:
    /// Throws InputError, before any work, if it could not be written.
    explicit PictureOutput(std::filesystem::path path);

    void write(const Image& picture) const;

private:
    std::filesystem::path path_;
    FrameFormat format_;
};

}  // namespace verdure::cli
