// The textures that are not of any one plant. All threads share them.
#pragma once

#include <memory>
#include "render/bake/material_mips.hpp"
#include "render/scene/scene.hpp"
#include "shaders/shared.h"

namespace verdure {

/// The layers of the texture that all ground is made from, each as a chain of mip levels.
struct GrainTexels {
    std::array<std::vector<u8vec4>, gpu::kGrainLayers> layers;
    size_t bytes() const { return layers.size() * layers.front().size() * sizeof(u8vec4); }
};
std::shared_ptr<const GrainTexels> grainTexels();

struct BillowTexels {
    std::vector<u8vec4> volume;
    size_t bytes() const { return volume.size() * sizeof(u8vec4); }
};
std::shared_ptr<const BillowTexels> billowTexels();

/// The textures of all a scene's layers of grass, in their order.
struct GrassTexels {
    uint64_t key;  ///< Two with the same key are the same.
    std::vector<MaterialMips> textures;
    size_t bytes() const { return textures.empty() ? 0 : textures.size() * textures.front().bytes(); }
};
std::shared_ptr<const GrassTexels> grassTexelsOf(const Scene& scene);

}  // namespace verdure
