#pragma once

#include <string>

#include "render/core/image.hpp"

namespace verdure {

bool isOpaque(const Image& image);

/// RGB if every pixel is opaque, else RGBA.
std::string encodePng(const Image& image);
/// RGB if `opaque`, else RGBA.
std::string encodePng(const Image& image, bool opaque);
/// JPEG has no alpha, so the picture lies on white.
std::string encodeJpeg(const Image& image);
std::string encodeWebp(const Image& image);

}  // namespace verdure
