#pragma once

#include "render/species/plant_model.hpp"
#include "render/species/source_material.hpp"

namespace verdure {

struct ImportedMaterial {
    PlantMaterial maps;     ///< `foliage` is set if the mask cuts anything out.
    int largestSideTexels;  ///< Of its textures, before they were resampled.
};

/// Resamples a material's textures to a square, and folds its colour and alpha cut-off into them. A texture
/// that is unreadable is an InputError.
ImportedMaterial importMaterial(const SourceMaterial& source, int sideTexels);

}  // namespace verdure
