// The baked parts of plant models. Each comes from memory, or else from the disk, or else is made. All
// threads share them.
#pragma once

#include <memory>
#include "render/bake/material_mips.hpp"
#include "render/bake/mesh_packing.hpp"
#include "render/bake/plant_bake.hpp"
#include "render/species/species.hpp"

namespace verdure {

/// One model of a species.
struct ModelSource {
    const Species& species;
    int variant;
    bool leafless;

    /// Two models with the same key are the same.
    uint64_t key() const;
};

std::shared_ptr<const PlantBake> bakeOf(const ModelSource& model);
std::shared_ptr<const PackedMesh> meshOf(const ModelSource& model);
/// See material_sections.hpp for the numbers of sections.
std::shared_ptr<const MaterialMips> materialOf(const Species& species, int material, int section = 0);

/// These are small, and so are still cached when the texels and vertices are long since on the device.
/// Asking for one makes sure that all the rest of it is baked.
struct ModelSummary {
    BakedShape shape;
    static size_t bytes() { return 0; }
};
struct MeshSummary {
    size_t meshBytes;
    std::vector<int> materials;
    static size_t bytes() { return 0; }
};
std::shared_ptr<const ModelSummary> modelSummaryOf(const ModelSource& model);
std::shared_ptr<const MeshSummary> meshSummaryOf(const ModelSource& model);

/// Makes sure that the sections of a material's close levels are baked. It is quick after the first time.
void bakeCloseSections(const Species& species, int material, int levels);

}  // namespace verdure
