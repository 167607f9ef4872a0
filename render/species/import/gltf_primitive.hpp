#pragma once

#include "render/species/import/gltf_material.hpp"
#include "render/species/import/imported_part.hpp"

namespace verdure {

/// How many triangles a primitive says that it has, without reading them. Points and lines have none.
size_t triangleCountOf(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

/// Its triangles in the mesh's own space, with smooth normals if it has none.
ImportedMesh readPrimitive(GltfFile& file, const tinygltf::Primitive& primitive,
                           const TextureMapping& mapping);

}  // namespace verdure
