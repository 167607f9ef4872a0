#pragma once

#include <filesystem>

#include "render/species/plant_model.hpp"

struct aiMaterial;
struct aiScene;

namespace verdure {

struct ImportedMaterial {
    PlantMaterial maps;  ///< `foliage` is set if the mask cuts anything out.
    unsigned uvChannel = 0;
    mat3 uvTransform{1};
};

/// Resamples a material's textures, from within the scene or beside `modelPath`, and folds its colour
/// and alpha cut-off into them. A texture that is missing or unreadable is an InputError.
ImportedMaterial importMaterial(const aiScene& scene, const aiMaterial& material,
                                const std::filesystem::path& modelPath);

}  // namespace verdure
