#pragma once

#include <span>
#include <string>

#include "render/core/image.hpp"

namespace verdure {

/// Of JPEG and WebP, from 0 to 100.
constexpr int kLossyQuality = 90;

bool isOpaque(const Image& image);

/// RGB if every pixel is opaque, else RGBA.
std::string encodePng(const Image& image);
/// RGB if `opaque`, else RGBA.
std::string encodePng(const Image& image, bool opaque);
/// One byte a pixel, each an index into the palette.
std::string encodePalettePng(std::span<const std::byte> indices, ivec2 size, std::span<const u8vec4> palette);
/// JPEG has no alpha, so the picture lies on white. `xmp` is a packet of metadata, or empty.
std::string encodeJpeg(const Image& image, const std::string& xmp = {});
std::string encodeWebp(const Image& image);
/// Throws InputError for a picture that is too large for WebP.
void expectFitsWebp(ivec2 size);

}  // namespace verdure
