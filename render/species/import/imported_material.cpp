#include "render/species/import/imported_material.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/StringUtils.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/species/paint/picture_file.hpp"
#include "render/species/paint/spread_colour.hpp"

namespace verdure {
namespace {

constexpr uint8_t kHalfMask = 128;

struct Source {
    const aiScene& scene;
    const aiMaterial& material;
    const std::filesystem::path& path;

    bool isObj() const { return lowerCase(path.extension().string()) == ".obj"; }
};

/// glTF names files by URI, in which a space is "%20".
std::string percentDecoded(const std::string& uri) {
    std::string text;
    for (size_t index = 0; index < uri.size(); ++index) {
        const std::string digits = uri.substr(index + 1, 2);
        const bool escaped = uri[index] == '%' && digits.size() == 2 &&
                             digits.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
        text += escaped ? static_cast<char>(std::stoi(digits, nullptr, 16)) : uri[index];
        if (escaped) index += 2;
    }
    return text;
}

std::string textureBytes(const Source& source, std::string name) {
    if (const aiTexture* embedded = source.scene.GetEmbeddedTexture(name.c_str())) {
        return {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth};
    }
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path named = source.isObj() ? ai_trim(name) : percentDecoded(name);
    const std::filesystem::path folder = source.path.parent_path();
    // Exporters often write the path that the texture had on the artist's computer.
    for (const std::filesystem::path& path : {folder / named, folder / named.filename()}) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored)) return readFile(path, kMaxTextureBytes);
    }
    throw InputError(fmt::format("{}: its texture '{}' is missing", source.path.string(), name));
}

Image decodeTexture(const Source& source, const std::string& name, bool isColour) {
    const Image picture = decodePicture(textureBytes(source, name),
                                        fmt::format("{}: its texture '{}'", source.path.string(), name));
    return resampled(picture, ivec2(kMaterialTexels),
                     isColour ? PictureUse::RepeatingColour : PictureUse::RepeatingData);
}

std::optional<Image> findTexture(const Source& source, aiTextureType type) {
    aiString name;
    if (source.material.GetTexture(type, 0, &name) != AI_SUCCESS) return std::nullopt;
    return decodeTexture(source, name.C_Str(), type == aiTextureType_DIFFUSE);
}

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

/// The alpha below which glTF hides a texel. Blending, which the renderer lacks, is cut at a half.
float alphaCutoff(const aiMaterial& material) {
    aiString mode;
    if (material.Get(AI_MATKEY_GLTF_ALPHAMODE, mode) != AI_SUCCESS) return 0.5F;
    if (mode == aiString("OPAQUE")) return 0;
    float cutoff = 0.5F;
    if (mode == aiString("MASK")) material.Get(AI_MATKEY_GLTF_ALPHACUTOFF, cutoff);
    return cutoff;
}

/// Moves the cut-off to a half, and leaves 0 and 1 where they are.
float recentredAlpha(float alpha, float cutoff) {
    if (cutoff <= 0) return 1;
    if (alpha < cutoff) return 0.5F * alpha / cutoff;
    return 0.5F + 0.5F * (alpha - cutoff) / std::max(1 - cutoff, 1e-3F);
}

Image importAlbedo(const Source& source) {
    std::optional<Image> texture = findTexture(source, aiTextureType_DIFFUSE);
    aiColor4D factor(1, 1, 1, 1);
    // Beside a texture, OBJ's Kd is a viewport colour that exporters leave at anything, even black.
    if (!texture || !source.isObj()) source.material.Get(AI_MATKEY_COLOR_DIFFUSE, factor);
    Image albedo = std::move(texture).value_or(Image(ivec2(kMaterialTexels), u8vec4(255)));
    if (const std::optional<Image> mask = findTexture(source, aiTextureType_OPACITY))
        applyMask(albedo, *mask);

    const float cutoff = alphaCutoff(source.material);
    Grid<vec4> weighted(albedo.size());
    for (size_t index = 0; index < albedo.values().size(); ++index) {
        u8vec4& texel = albedo.values()[index];
        texel.a = quantised(vec4(recentredAlpha(static_cast<float>(texel.a) / 255, cutoff))).a;
        if (texel.a < kHalfMask) continue;
        weighted.values()[index] = {linearFromSrgb(texel) * vec3(factor.r, factor.g, factor.b), 1};
    }
    spreadColour(weighted);
    for (size_t index = 0; index < albedo.values().size(); ++index) {
        const vec4 sum = weighted.values()[index];
        albedo.values()[index] = srgbFromLinear(vec3(sum) / std::max(sum.a, 1.0F), albedo.values()[index].a);
    }
    return albedo;
}

Image importNormals(const Source& source) {
    std::optional<Image> normals = findTexture(source, aiTextureType_NORMALS);
    // OBJ's map_Bump is meant for heights, which are grey, but most exporters put normal maps there.
    if (!normals) normals = findTexture(source, aiTextureType_HEIGHT);
    const auto isGrey = [](u8vec4 texel) { return texel.r == texel.b; };
    if (!normals || std::ranges::all_of(normals->values(), isGrey)) {
        return Image(ivec2(kMaterialTexels), quantised({0.5F, 0.5F, 1, 1}));
    }
    // Both formats point green up the picture, which is against v.
    for (u8vec4& texel : normals->values()) texel = {texel.r, 255 - texel.g, texel.b, 255};
    return *std::move(normals);
}

/// From Assimp's coordinates, whose v runs up the picture and which turn about its middle, to ours.
mat3 uvTransformOf(const aiMaterial& material) {
    aiUVTransform given;
    material.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), given);
    const float cosine = std::cos(given.mRotation);
    const float sine = std::sin(given.mRotation);
    const mat3 place(1, 0, 0, 0, 1, 0, given.mTranslation.x - 0.5F, given.mTranslation.y - 0.5F, 1);
    const mat3 turn(cosine, sine, 0, -sine, cosine, 0, 0.5F, 0.5F, 1);
    const mat3 scale(given.mScaling.x, 0, 0, 0, given.mScaling.y, 0, 0, 0, 1);
    const mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return flip * scale * turn * place;
}

}  // namespace

ImportedMaterial importMaterial(const aiScene& scene, const aiMaterial& material,
                                const std::filesystem::path& modelPath) {
    const Source source{scene, material, modelPath};
    ImportedMaterial imported{{importAlbedo(source), importNormals(source)}, 0, uvTransformOf(material)};
    imported.maps.foliage = cutsOut(imported.maps.albedo);
    int channel = 0;
    material.Get(AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), channel);
    imported.uvChannel = static_cast<unsigned>(channel);
    return imported;
}

}  // namespace verdure
