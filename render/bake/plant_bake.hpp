#pragma once

#include <array>
#include <string>

#include "render/bake/bake_cache.hpp"
#include "render/species/plant_model.hpp"
#include "shaders/records.h"

namespace verdure {

/// What is kept of a bake once its textures are on the GPU.
struct BakedShape {
    gpu::ModelRecord model;
    std::array<gpu::BakedView, gpu::kViews> views;
    float sideSquareMetres;  ///< The area of its silhouette.
    float topSquareMetres;
};

/// Views of one model from all round, quantised as they are stored. Each map is a chain of mip levels.
struct PlantBake {
    BakedShape shape;
    std::vector<uint8_t> coverage;
    std::vector<u8vec4> albedo;    ///< And the share that is leaf.
    std::vector<u8vec4> normal;    ///< Shorter where leaves face many ways; and the depth from the card.
    std::vector<u8vec4> openness;  ///< See openness.hpp. It lacks the finest level.
    std::vector<u8vec4> vertexOpenness;  ///< Of all the parts' vertices in turn.

    size_t bytes() const {
        return coverage.size() +
               sizeof(u8vec4) * (2 * albedo.size() + openness.size() + vertexOpenness.size());
    }
};

std::vector<BakeField> fieldsOf(PlantBake& bake);

PlantBake bakePlant(const PlantModel& model, const std::vector<PlantMaterial>& materials);

}  // namespace verdure
