// What the readers of all model formats make. Their errors leave the file's name to the caller.
#pragma once

#include "render/species/import/imported_part.hpp"
#include "render/species/source_material.hpp"

namespace verdure {

/// One material, and all the triangles that have it.
struct SourceSurface {
    SourceMaterial material;
    ImportedMesh mesh;
};

/// A reader calls this before it reads vertices or textures, so that too large a model is refused at once.
void expectWithinLimits(size_t triangles, size_t materials);

/// Adds a mesh where a node puts it. The file's scene has y up, and `merged` has z up.
void appendPlaced(ImportedMesh& merged, const ImportedMesh& mesh, const mat4& sceneFromMesh);

}  // namespace verdure
