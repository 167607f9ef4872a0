#include "render/species/paint/picture_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_resize.h>

#include <cstdio>
#include <cstring>
#include <memory>

#include "render/core/error.hpp"

namespace verdure {

Image decodePicture(std::string bytes, const std::string& subject) {
    // stb invents what a short TGA or JPEG lacks, but it leaves a stream where it stopped reading.
    constexpr size_t kOverrunBytes = 16;
    const auto length = static_cast<long>(bytes.size());
    bytes.append(kOverrunBytes, '\0');
    const auto close = [](FILE* file) { std::fclose(file); };
    const std::unique_ptr<FILE, decltype(close)> stream(fmemopen(bytes.data(), bytes.size(), "rb"));
    if (!stream) throw std::bad_alloc();

    ivec2 size(0);
    stbi_info_from_file(stream.get(), &size.x, &size.y, nullptr);
    if (std::max(size.x, std::abs(size.y)) > kMaxTextureTexels) {
        throw InputError(fmt::format("{} is {} by {} pixels, and the limit is {}", subject, size.x,
                                     std::abs(size.y), kMaxTextureTexels));
    }
    const bool hasHeader = size.x > 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_file(stream.get(), &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!pixels || size.x == 0 || size.y == 0 || std::ftell(stream.get()) > length) {
        throw InputError(fmt::format("{} is not a readable PNG, JPEG, TGA or BMP picture{}", subject,
                                     hasHeader ? ": it is truncated or damaged" : ""));
    }
    Image picture(size);
    std::memcpy(&picture.at(0, 0).r, pixels.get(), picture.bytes());
    return picture;
}

Image resampled(const Image& picture, ivec2 size, PictureUse use) {
    const bool isColour = use != PictureUse::RepeatingData;
    Image image(size);
    stbir_resize_uint8_generic(&picture.at(0, 0).r, picture.width(), picture.height(), 0, &image.at(0, 0).r,
                               size.x, size.y, 0, 4, isColour ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0,
                               use == PictureUse::Colour ? STBIR_EDGE_CLAMP : STBIR_EDGE_WRAP,
                               STBIR_FILTER_TRIANGLE,
                               isColour ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr);
    return image;
}

}  // namespace verdure
