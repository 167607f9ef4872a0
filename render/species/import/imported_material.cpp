#include "render/species/import/imported_material.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "render/species/paint/picture_file.hpp"
#include "render/species/paint/spread_colour.hpp"

namespace verdure {
namespace {

constexpr uint8_t kHalfMask = 128;

/// Decodes the textures of one material at one size.
struct Decoder {
    ivec2 sizeTexels;
    int largestSideTexels = 0;

    std::optional<Image> decode(const SourcePicture& source, PictureUse use) {
        if (!source.bytes) return std::nullopt;
        const Image picture = decodePicture(*source.bytes, fmt::format("its texture '{}'", source.name));
        largestSideTexels = std::max({largestSideTexels, picture.width(), picture.height()});
        return resampled(picture, sizeTexels, use);
    }
};

bool cutsOut(const Image& image) {
    return std::ranges::any_of(image.values(), [](u8vec4 texel) { return texel.a < kHalfMask; });
}

/// A mask is its picture's alpha if that cuts anything out, and otherwise its grey level.
void applyMask(Image& albedo, const Image& mask) {
    const int channel = cutsOut(mask) ? 3 : 0;
    for (size_t index = 0; index < albedo.values().size(); ++index) {
        albedo.values()[index].a = mask.values()[index][channel];
    }
}

/// Moves the cut-off to a half, and leaves 0 and 1 where they are.
float recentredAlpha(float alpha, float cutoff) {
    if (cutoff <= 0) return 1;
    if (alpha < cutoff) return 0.5F * alpha / cutoff;
    return 0.5F + 0.5F * (alpha - cutoff) / std::max(1 - cutoff, 1e-3F);
}

Image importAlbedo(const SourceMaterial& source, Decoder& decoder) {
    Image albedo = decoder.decode(source.colour, PictureUse::RepeatingColour)
                       .value_or(Image(decoder.sizeTexels, u8vec4(255)));
    if (const std::optional<Image> mask = decoder.decode(source.mask, PictureUse::RepeatingData))
        applyMask(albedo, *mask);

    Grid<vec4> weighted(albedo.size());
    for (size_t index = 0; index < albedo.values().size(); ++index) {
        u8vec4& texel = albedo.values()[index];
        texel.a = quantised(vec4(recentredAlpha(static_cast<float>(texel.a) / 255, source.alphaCutoff))).a;
        if (texel.a < kHalfMask) continue;
        weighted.values()[index] = {linearFromSrgb(texel) * source.colourFactor, 1};
    }
    spreadColour(weighted);
    for (size_t index = 0; index < albedo.values().size(); ++index) {
        const vec4 sum = weighted.values()[index];
        albedo.values()[index] = srgbFromLinear(vec3(sum) / std::max(sum.a, 1.0F), albedo.values()[index].a);
    }
    return albedo;
}

Image importNormals(const SourceMaterial& source, Decoder& decoder) {
    std::optional<Image> normals = decoder.decode(source.normals, PictureUse::RepeatingData);
    // A grey picture holds heights, as OBJ's map_Bump is meant to.
    const auto isGrey = [](u8vec4 texel) { return texel.r == texel.b; };
    if (!normals || std::ranges::all_of(normals->values(), isGrey)) {
        return Image(decoder.sizeTexels, quantised({0.5F, 0.5F, 1, 1}));
    }
    // Both formats point green up the picture, which is against v.
    for (u8vec4& texel : normals->values()) texel = {texel.r, 255 - texel.g, texel.b, 255};
    return *std::move(normals);
}

}  // namespace

ImportedMaterial importMaterial(const SourceMaterial& source, int sideTexels) {
    Decoder decoder{ivec2(sideTexels)};
    PlantMaterial maps{importAlbedo(source, decoder), importNormals(source, decoder)};
    maps.foliage = cutsOut(maps.albedo);
    return {std::move(maps), decoder.largestSideTexels};
}

}  // namespace verdure
