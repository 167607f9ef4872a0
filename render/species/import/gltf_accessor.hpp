#pragma once

#include "render/species/import/gltf_file.hpp"

namespace verdure {

/// The most vertices, indices or instances in one array. Up to here, a float holds every index exactly.
constexpr size_t kMaxGltfElements = size_t{1} << 23;

/// The elements of an accessor of any component type, sparse or not. Components that it lacks are 0.
std::vector<vec4> readAccessor(GltfFile& file, int index);

}  // namespace verdure
