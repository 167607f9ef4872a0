#pragma once

#include <vector>

#include "render/species/plant_model.hpp"

namespace verdure {

/// One material's triangles as a file gives them: each vertex is all anchor, and the plant stands upright
/// on the origin.
struct ImportedMesh {
    std::vector<PlantVertex> vertices;
    std::vector<uint32_t> indices;
};

/// Works out what generated plants know from their growth: cards, crown normals, sway and levels.
/// `meshes` and `materials` correspond.
std::vector<PlantPart> makeImportedParts(std::vector<ImportedMesh> meshes,
                                         const std::vector<PlantMaterial>& materials, float heightMetres);

}  // namespace verdure
