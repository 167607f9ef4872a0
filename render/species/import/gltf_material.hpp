#pragma once

#include "render/species/import/gltf_file.hpp"

namespace verdure {

/// A vertex keeps one pair of texture coordinates, which all of a material's textures share.
struct TextureMapping {
    int coordinateSet = 0;
    mat3 textureFromMesh{1};
};

/// An index of -1 stands for glTF's default material. The mapping is that of the colour, or else of the
/// normal map.
TextureMapping textureMappingOf(const tinygltf::Model& model, int index);
SourceMaterial readMaterial(GltfFile& file, int index);

}  // namespace verdure
