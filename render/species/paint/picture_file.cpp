#include "render/species/paint/picture_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <webp/decode.h>

#include <cstdio>
#include <cstring>
#include <memory>
#include <span>

#include "render/core/error.hpp"

namespace verdure {
namespace {

void expectWithinLimit(ivec2 size, const std::string& subject) {
    if (std::max(size.x, size.y) <= kMaxTextureTexels) return;
    throw InputError(fmt::format("{} is {} by {} pixels, and the limit is {}", subject, size.x, size.y,
                                 kMaxTextureTexels));
}

Image decodeWebp(std::span<const uint8_t> bytes, ivec2 size, const std::string& subject) {
    expectWithinLimit(size, subject);
    Image picture(size);
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), &picture.at(0, 0).r, picture.bytes(), 4 * size.x) ==
        nullptr)
        throw InputError(
            fmt::format("{} is not a readable WebP picture: it is truncated, damaged or animated", subject));
    return picture;
}

Image decodeWithStb(std::string bytes, const std::string& subject) {
    // stb invents what a short TGA or JPEG lacks, but it leaves a stream where it stopped reading.
    constexpr size_t kOverrunBytes = 16;
    const auto length = static_cast<long>(bytes.size());
    bytes.append(kOverrunBytes, '\0');
    const auto close = [](FILE* file) { std::fclose(file); };
    const std::unique_ptr<FILE, decltype(close)> stream(fmemopen(bytes.data(), bytes.size(), "rb"));
    if (!stream) throw std::bad_alloc();

    ivec2 size(0);
    stbi_info_from_file(stream.get(), &size.x, &size.y, nullptr);
    expectWithinLimit(glm::abs(size), subject);
    const bool hasHeader = size.x > 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_file(stream.get(), &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!pixels || size.x == 0 || size.y == 0 || std::ftell(stream.get()) > length) {
        throw InputError(fmt::format("{} is not a readable PNG, JPEG, WebP, TGA or BMP picture{}", subject,
                                     hasHeader ? ": it is truncated or damaged" : ""));
    }
    Image picture(size);
    std::memcpy(&picture.at(0, 0).r, pixels.get(), picture.bytes());
    return picture;
}

}  // namespace

Image decodePicture(std::string bytes, const std::string& subject) {
    const std::span data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    ivec2 size(0);
    if (bytes.starts_with("RIFF") && WebPGetInfo(data.data(), data.size(), &size.x, &size.y) != 0)
        return decodeWebp(data, size, subject);
    return decodeWithStb(std::move(bytes), subject);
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
