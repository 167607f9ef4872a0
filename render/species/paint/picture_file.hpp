// Users' pictures, as textures.
#pragma once

#include <string>

#include "render/core/image.hpp"

namespace verdure {

constexpr size_t kMaxTextureBytes = size_t{256} << 20;
constexpr int kMaxTextureTexels = 8192;

/// PNG, JPEG, WebP, TGA or BMP. A fault is an InputError whose message starts with `subject`.
Image decodePicture(std::string bytes, const std::string& subject);

enum class PictureUse : uint8_t { Colour, RepeatingColour, RepeatingData };

/// Colours are filtered in linear light and weighted by alpha; data is not.
Image resampled(const Image& picture, ivec2 size, PictureUse use);

}  // namespace verdure
