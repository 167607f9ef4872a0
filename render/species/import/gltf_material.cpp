#include "render/species/import/gltf_material.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "render/core/text.hpp"

namespace verdure {
namespace {

using tinygltf::Value;

template <typename Vector>
Vector vectorOr(const Value& array, Vector fallback) {
    const auto& items = array.Get<Value::Array>();
    for (int axis = 0; axis < std::min<int>(Vector::length(), items.size()); ++axis)
        fallback[axis] = static_cast<float>(numberOr(items[axis], fallback[axis]));
    return fallback;
}

/// The matrix is that of KHR_texture_transform's specification, which turns anticlockwise while v runs down.
TextureMapping mappingOf(int coordinateSet, const tinygltf::ExtensionMap& extensions) {
    const Value& transform = extensionOf(extensions, "KHR_texture_transform");
    const vec2 offset = vectorOr(memberOf(transform, "offset"), vec2(0));
    const vec2 scale = vectorOr(memberOf(transform, "scale"), vec2(1));
    const auto radians = static_cast<float>(numberOr(memberOf(transform, "rotation"), 0));
    const vec3 alongU = scale.x * vec3(std::cos(radians), -std::sin(radians), 0);
    const vec3 alongV = scale.y * vec3(std::sin(radians), std::cos(radians), 0);
    const int ownSet = indexIn(transform, "texCoord");
    return {ownSet >= 0 ? ownSet : coordinateSet, mat3(alongU, alongV, vec3(offset, 1))};
}

SourcePicture pictureOf(GltfFile& file, int index) {
    if (index < 0) return {};
    const tinygltf::Texture& texture = itemAt(file.model().textures, index, "texture");
    const int webp = indexIn(extensionOf(texture.extensions, "EXT_texture_webp"), "source");
    if (webp >= 0 || texture.source >= 0) return file.image(webp >= 0 ? webp : texture.source);
    if (texture.extensions.empty()) return {};
    throw InputError(
        fmt::format("texture {} requires {}, which Verdure cannot read; export it again without that", index,
                    fmt::join(keysOf(texture.extensions), " or ")));
}

/// The renderer does not blend, so a material that would is cut at a half.
float alphaCutoffOf(const tinygltf::Material& material) {
    if (material.alphaMode == "MASK") return static_cast<float>(material.alphaCutoff);
    return material.alphaMode == "BLEND" ? 0.5F : 0;
}

/// The colour that KHR_materials_pbrSpecularGlossiness gives, in the place of the base colour.
tinygltf::PbrMetallicRoughness colourOf(const tinygltf::Material& material) {
    tinygltf::PbrMetallicRoughness colour = material.pbrMetallicRoughness;
    const Value& glossy = extensionOf(material.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (!glossy.IsObject()) return colour;
    const vec3 factor = vectorOr(memberOf(glossy, "diffuseFactor"), vec3(1));
    colour.baseColorFactor = {factor.r, factor.g, factor.b, 1};
    const Value& texture = memberOf(glossy, "diffuseTexture");
    if (!texture.IsObject()) return colour;
    colour.baseColorTexture.index = indexIn(texture, "index");
    colour.baseColorTexture.texCoord = std::max(indexIn(texture, "texCoord"), 0);
    colour.baseColorTexture.extensions = memberOf(texture, "extensions").Get<Value::Object>();
    return colour;
}

}  // namespace

TextureMapping textureMappingOf(const tinygltf::Model& model, int index) {
    if (index < 0) return {};
    const tinygltf::Material& material = itemAt(model.materials, index, "material");
    const tinygltf::TextureInfo base = colourOf(material).baseColorTexture;
    if (base.index >= 0) return mappingOf(base.texCoord, base.extensions);
    return mappingOf(material.normalTexture.texCoord, material.normalTexture.extensions);
}

SourceMaterial readMaterial(GltfFile& file, int index) {
    if (index < 0) return {};
    const tinygltf::Material& material = itemAt(file.model().materials, index, "material");
    const tinygltf::PbrMetallicRoughness colour = colourOf(material);
    const std::vector<double>& factor = colour.baseColorFactor;
    return {.colour = pictureOf(file, colour.baseColorTexture.index),
            .normals = pictureOf(file, material.normalTexture.index),
            .colourFactor = factor.size() >= 3 ? vec3(factor[0], factor[1], factor[2]) : vec3(1),
            .alphaCutoff = alphaCutoffOf(material)};
}

}  // namespace verdure
