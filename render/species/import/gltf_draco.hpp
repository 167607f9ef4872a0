#pragma once

#include "render/species/import/gltf_file.hpp"

namespace verdure {

struct DracoPrimitive {
    std::vector<uint32_t> indices;
    std::map<std::string, std::vector<vec4>> attributes;  ///< By their names in glTF.
};

/// Empty if the primitive does not use KHR_draco_mesh_compression.
std::optional<DracoPrimitive> readDraco(GltfFile& file, const tinygltf::Primitive& primitive);

}  // namespace verdure
