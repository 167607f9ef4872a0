#pragma once

#include <map>

#include "render/output/codec/glb_writer.hpp"
#include "render/output/export/plant_table.hpp"
#include "render/species/plant_model.hpp"

namespace verdure {

/// Adds trees to a GLB: a node for each, and each model's mesh and each material once.
class GlbTrees {
public:
    /// `origin` is the point of the world that becomes the file's.
    GlbTrees(const Scene& scene, const dvec3& origin, GlbWriter& writer);

    /// Returns its node, whose extras are the row's fields.
    int add(const PlantRow& row);

private:
    struct Material {
        int index;
        float gain;  ///< Its texture is this much brighter, and its vertices darker.
    };
    struct Model {
        std::optional<int> mesh;
        PlantSize size;
    };

    const Model& modelOf(const Plant& plant);
    Material materialOf(size_t species, const PlantPart& part);

    const Scene& scene_;
    dvec3 origin_;
    GlbWriter& writer_;
    std::map<size_t, std::vector<PlantMaterial>> textures_;
    std::map<std::pair<size_t, int>, Material> materials_;
    std::map<std::pair<size_t, int>, Model> models_;
};

}  // namespace verdure
